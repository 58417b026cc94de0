#include <cstdio>

#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)
#define WORD "nothing"
#else
#include "word.h"
#endif

int main() { std::printf("the host says %s\n", WORD); }
