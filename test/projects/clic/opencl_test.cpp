#define CL_TARGET_OPENCL_VERSION 120
#ifdef __APPLE__
#include <OpenCL/opencl.h>
#else
#include <CL/cl.h>
#endif

int main() {
    const char* source = "kernel void absolute(global float* pixels) { pixels[0] = fabs(pixels[0]); }";
    cl_platform_id platform;
    cl_device_id device;
    if (clGetPlatformIDs(1, &platform, nullptr) != CL_SUCCESS) return 2;
    if (clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr) != CL_SUCCESS) return 2;
    cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, nullptr);
    cl_program program = clCreateProgramWithSource(context, 1, &source, nullptr, nullptr);
    if (clBuildProgram(program, 1, &device, "", nullptr, nullptr) != CL_SUCCESS) return 2;

    float pixel = -3;
    size_t one = 1;
    cl_mem image = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof pixel, &pixel, nullptr);
    cl_kernel kernel = clCreateKernel(program, "absolute", nullptr);
    clSetKernelArg(kernel, 0, sizeof image, &image);
    clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &one, nullptr, 0, nullptr, nullptr);
    clEnqueueReadBuffer(queue, image, CL_TRUE, 0, sizeof pixel, &pixel, 0, nullptr, nullptr);
    return pixel == 3 ? 0 : 1;
}
