#include <iostream>
#include <numeric>
#include <stdexcept>
#include <string>

#include "saxpy.h"

constexpr int skipped = 77;

int main(int argc, char** argv) {
  if (argc != 2) {
    std::cerr << "usage: kernel_test ELEMENTS\n";
    return 2;
  }
  if (!has_driver()) {
    std::cout << "This machine has no GPU driver.\n";
    return skipped;
  }
  // Whole numbers below 2^24 are exact as floats, so the results can be compared for equality.
  std::vector<float> x(std::stoul(argv[1]));
  std::iota(x.begin(), x.end(), 1.0f);
  const std::vector<float> y(x.size(), 5);
  try {
    if (saxpy_on_device(2, x, y) != saxpy_on_host(2, x, y)) {
      throw std::runtime_error("The card and the CPU disagree.");
    }
  } catch (const std::runtime_error& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
