#include <cstdio>
#include <cuda/std/cstddef>

__global__ void twice(float *x) { x[threadIdx.x] *= 2; }

int main(int count, char **) {
    if (count > 1) {
        twice<<<1, 1>>>(nullptr);
    }
    std::printf("nvcc %d.%d, runtime headers %d\n", __CUDACC_VER_MAJOR__, __CUDACC_VER_MINOR__, CUDART_VERSION);
}
