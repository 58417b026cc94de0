#include <hip/hip_runtime.h>

#include "fill.h"

int main() {
    int* values = nullptr;
    int last = 0;
    if (hipMalloc(&values, 100 * sizeof(int)) != hipSuccess) return 2;
    fill(values, 100, 7);
    if (hipMemcpy(&last, values + 99, sizeof last, hipMemcpyDeviceToHost) != hipSuccess) return 2;
    return last == 7 ? 0 : 1;
}
