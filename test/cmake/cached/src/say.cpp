#include <cstdio>

#include "copy.h"
#include "word.h"

int main() { std::printf("%s from %s\n", WORD, __FILE__); }
