#include <cuda_runtime.h>

#include <cstddef>
#include <memory>

namespace {

using Count = unsigned long long;

constexpr unsigned bins = 256;
constexpr unsigned blocks = 128;

// Runs with one thread for each bin. A block counts in shared memory, and adds to the totals once.
__global__ void count_bytes(const unsigned char* data, std::size_t size, Count* totals) {
  __shared__ Count counts[bins];
  counts[threadIdx.x] = 0;
  __syncthreads();
  for (std::size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < size; i += gridDim.x * blockDim.x) {
    atomicAdd(&counts[data[i]], 1);
  }
  __syncthreads();
  atomicAdd(&totals[threadIdx.x], counts[threadIdx.x]);
}

void check(cudaError_t status) {
  if (status != cudaSuccess) {
    throw status;
  }
}

template <typename T>
auto copy_to_device(const T* values, std::size_t count) {
  T* memory = nullptr;
  check(cudaMalloc(&memory, count * sizeof(T)));
  std::unique_ptr<T, cudaError_t (*)(void*)> owner(memory, cudaFree);
  check(cudaMemcpy(memory, values, count * sizeof(T), cudaMemcpyHostToDevice));
  return owner;
}

}  // namespace

// Adds the count of each byte value to its one of the 256 totals. Returns null, or the runtime's error message.
extern "C" const char* add_histogram(const unsigned char* data, std::size_t size, Count* totals) {
  try {
    const auto device_data = copy_to_device(data, size);
    const auto device_totals = copy_to_device(totals, bins);
    count_bytes<<<blocks, bins>>>(device_data.get(), size, device_totals.get());
    check(cudaGetLastError());
    check(cudaMemcpy(totals, device_totals.get(), bins * sizeof(Count), cudaMemcpyDeviceToHost));
    return nullptr;
  } catch (cudaError_t status) {
    return cudaGetErrorString(status);
  }
}
