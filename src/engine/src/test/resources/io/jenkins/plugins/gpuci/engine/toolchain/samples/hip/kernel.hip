#include <hip/hip_runtime.h>

// sinf comes from the device libraries.
__global__ void sine(float *x) { x[threadIdx.x] = sinf(x[threadIdx.x]); }

int main() { sine<<<1, 1>>>(nullptr); }
