#include <hip/hip_runtime.h>

extern "C" __global__ void square(float* values) {
    values[threadIdx.x] *= values[threadIdx.x];
}
