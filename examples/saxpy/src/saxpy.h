#pragma once

#include <cstddef>
#include <vector>

constexpr unsigned threads_per_block = 256;

constexpr unsigned blocks_for(std::size_t elements) {
  return static_cast<unsigned>((elements + threads_per_block - 1) / threads_per_block);
}

// Returns a * x + y, computed on the CPU.
inline std::vector<float> saxpy_on_host(float a, const std::vector<float>& x, std::vector<float> y) {
  for (std::size_t i = 0; i < y.size(); ++i) {
    y[i] += a * x[i];
  }
  return y;
}

// Returns a * x + y, computed on the first visible card. Throws std::runtime_error if the runtime reports an error.
std::vector<float> saxpy_on_device(float a, const std::vector<float>& x, std::vector<float> y);

// Whether this machine has the vendor's kernel driver at all.
bool has_driver();
