#include <cuda_runtime.h>

#include <stdexcept>

#include "saxpy.h"

namespace {

__global__ void saxpy(std::size_t n, float a, const float* x, float* y) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < n) {
    y[i] += a * x[i];
  }
}

void check(cudaError_t status) {
  if (status != cudaSuccess) {
    throw std::runtime_error(cudaGetErrorString(status));
  }
}

}  // namespace

std::vector<float> saxpy_on_device(float a, const std::vector<float>& x, std::vector<float> y) {
  const std::size_t n = y.size();
  const std::size_t bytes = n * sizeof(float);
  float* buffer = nullptr;
  check(cudaMalloc(&buffer, 2 * bytes));
  check(cudaMemcpy(buffer, x.data(), bytes, cudaMemcpyHostToDevice));
  check(cudaMemcpy(buffer + n, y.data(), bytes, cudaMemcpyHostToDevice));
  saxpy<<<blocks_for(n), threads_per_block>>>(n, a, buffer, buffer + n);
  check(cudaGetLastError());
  check(cudaMemcpy(y.data(), buffer + n, bytes, cudaMemcpyDeviceToHost));
  check(cudaFree(buffer));
  return y;
}

bool has_driver() {
  int version = 0;
  return cudaDriverGetVersion(&version) == cudaSuccess && version > 0;
}
