#include <cmath>
#include <iostream>
#include <memory>

__global__ void half_turn(double *x) { *x = cospi(*x); }

int main() { std::cout << "GCC " << __GNUC__ << ", headers " << *std::make_shared<int>(_GLIBCXX_RELEASE) << "\n"; }
