#include <iostream>

int main() { std::cout << "C++ by GCC " << __GNUC__ << "\n"; }
