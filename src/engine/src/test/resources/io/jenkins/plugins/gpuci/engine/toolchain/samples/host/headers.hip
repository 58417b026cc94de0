#include <hip/hip_runtime.h>

#include <iostream>
#include <memory>

__global__ void nothing() {}

int main() { std::cout << "headers " << *std::make_shared<int>(_GLIBCXX_RELEASE) << "\n"; }
