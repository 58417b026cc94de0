#include <hip/hip_runtime.h>

#include <fstream>
#include <stdexcept>

#include "saxpy.h"

namespace {

__global__ void saxpy(std::size_t n, float a, const float* x, float* y) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < n) {
    y[i] += a * x[i];
  }
}

void check(hipError_t status) {
  if (status != hipSuccess) {
    throw std::runtime_error(hipGetErrorString(status));
  }
}

}  // namespace

std::vector<float> saxpy_on_device(float a, const std::vector<float>& x, std::vector<float> y) {
  const std::size_t n = y.size();
  const std::size_t bytes = n * sizeof(float);
  float* buffer = nullptr;
  check(hipMalloc(&buffer, 2 * bytes));
  check(hipMemcpy(buffer, x.data(), bytes, hipMemcpyHostToDevice));
  check(hipMemcpy(buffer + n, y.data(), bytes, hipMemcpyHostToDevice));
  saxpy<<<blocks_for(n), threads_per_block>>>(n, a, buffer, buffer + n);
  check(hipGetLastError());
  check(hipMemcpy(y.data(), buffer + n, bytes, hipMemcpyDeviceToHost));
  check(hipFree(buffer));
  return y;
}

bool has_driver() {
#ifdef _WIN32
  return true;
#else
  return std::ifstream("/sys/class/kfd/kfd/topology/generation_id").good();
#endif
}
