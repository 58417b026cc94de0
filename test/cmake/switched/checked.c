#include <assert.h>
#include <stdlib.h>
#ifdef WITH_CUDA
#include <cuda.h>
#endif

int main(void) {
    assert(!getenv("BROKEN"));
    return 0;
}
