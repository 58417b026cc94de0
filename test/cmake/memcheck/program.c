#include <stdlib.h>

int main(int count, char **arguments) {
    char *bytes = malloc(2);
    bytes[count] = 1;
    free(bytes);
    return 0;
}
