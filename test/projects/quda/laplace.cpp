#include <hip/hip_runtime.h>

__global__ void laplace_kernel(const float* in, float* out, int sites) {
    int i = threadIdx.x;
    out[i] = in[(i + 1) % sites] + in[(i + sites - 1) % sites] - 2 * in[i];
}

// Applies the Laplace operator of a ring, in place. Returns 0 on success.
extern "C" int laplace(float* field, int sites) {
    size_t bytes = sites * sizeof(float);
    float* device = nullptr;
    if (hipMalloc(&device, 2 * bytes) != hipSuccess) return 1;
    if (hipMemcpy(device, field, bytes, hipMemcpyHostToDevice) != hipSuccess) return 1;
    laplace_kernel<<<1, sites>>>(device, device + sites, sites);
    if (hipMemcpy(field, device + sites, bytes, hipMemcpyDeviceToHost) != hipSuccess) return 1;
    return hipFree(device) != hipSuccess;
}
