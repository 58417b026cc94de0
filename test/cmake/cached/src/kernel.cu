#include "word.h"

__global__ void twice(int* number) { *number *= 2; }
