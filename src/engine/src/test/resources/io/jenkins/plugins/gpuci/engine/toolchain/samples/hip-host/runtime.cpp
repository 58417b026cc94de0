#include <cstdio>
#include <hip/hip_runtime_api.h>

int main() { std::puts(hipGetErrorName(hipSuccess)); }
