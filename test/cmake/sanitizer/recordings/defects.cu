// Kernels with one planted defect each. The program itself notices none of them.
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <unistd.h>

__global__ void fill(float* y, int n) { if (threadIdx.x < n) y[threadIdx.x] = 1; }
__global__ void overrun(float* y, int n) { if (threadIdx.x <= n) y[threadIdx.x] = 1; }
__global__ void uninitialized(float* y) { y[threadIdx.x] += 1; }
__global__ void race(float* y) {
    __shared__ float tile[64];
    tile[threadIdx.x] = threadIdx.x;
    y[threadIdx.x] = tile[63 - threadIdx.x];
}
__global__ void diverge(float* y) {
    if (threadIdx.x < 17) __syncwarp(0xffff);
    y[threadIdx.x] = 1;
}

int main(int count, char** words) {
    std::string what = words[1];
    float* y;
    if (cudaMalloc(&y, 100 * sizeof(float)) != cudaSuccess) return puts("no card"), 2;
    if (what == "overrun") overrun<<<1, 128>>>(y, 100);
    else if (what == "uninitialized") uninitialized<<<1, 1>>>(y);
    else if (what == "race") race<<<1, 64>>>(y);
    else if (what == "diverge") diverge<<<1, 32>>>(y);
    else if (what == "api") cudaSetDevice(99);
    else if (what != "leak") fill<<<1, 128>>>(y, 100);
    cudaDeviceSynchronize();
    if (what == "crash") raise(SIGSEGV);
    if (what == "slow") sleep(2);
    puts("PASSED");
    return count > 2 ? atoi(words[2]) : 0;
}
