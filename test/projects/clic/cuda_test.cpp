#include <cuda.h>
#include <cuda_runtime_api.h>
#include <nvrtc.h>

#include <cassert>
#include <string>

static int run_test() {
    const char* source = "extern \"C\" __global__ void absolute(float* pixels) { pixels[0] = fabsf(pixels[0]); }";
    nvrtcProgram program;
    size_t size = 0;
    nvrtcCreateProgram(&program, source, "absolute.cu", 0, nullptr, nullptr);
    if (nvrtcCompileProgram(program, 0, nullptr) != NVRTC_SUCCESS) return 2;
    nvrtcGetPTXSize(program, &size);
    std::string ptx(size, '\0');
    nvrtcGetPTX(program, &ptx[0]);

    float pixel = -3;
    void* image = nullptr;
    CUmodule module;
    CUfunction kernel;
    if (cudaMalloc(&image, sizeof pixel) != cudaSuccess) return 2;
    if (cuModuleLoadData(&module, ptx.c_str()) != CUDA_SUCCESS) return 2;
    cuModuleGetFunction(&kernel, module, "absolute");
    void* arguments[] = {&image};
    cudaMemcpy(image, &pixel, sizeof pixel, cudaMemcpyHostToDevice);
    cuLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, nullptr, arguments, nullptr);
    cudaMemcpy(&pixel, image, sizeof pixel, cudaMemcpyDeviceToHost);
    return pixel == 3 ? 0 : 1;
}

// As in CLIc, NDEBUG would remove all the work.
int main() {
    assert(run_test() == 0);
}
