#include <hip/hip_runtime.h>

__global__ void fill_kernel(int* values, int count, int value) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) values[i] = value;
}

void fill(int* device_values, int count, int value) {
    fill_kernel<<<(count + 63) / 64, 64>>>(device_values, count, value);
}
