#include <stdio.h>
#include <stdlib.h>

int main(void) {
    puts("Kernel.\n  adds");
    return getenv("GPU_CI_DEVICES") ? 0 : 1;
}
