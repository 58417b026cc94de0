#pragma once

// Sets each of the first count elements on the card.
void fill(int* device_values, int count, int value);

#ifndef SEPARATE_IMPL
#include "fill.cpp"
#endif
