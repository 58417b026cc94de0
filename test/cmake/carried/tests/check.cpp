#include <fstream>
#include <iostream>
#include <string>

int answer();

// Lists its one test as GoogleTest would.
int main(int count, char** arguments) {
    if (std::string(arguments[1]) == "--gtest_list_tests") {
        std::cout << "Discovered.\n  Test\n";
        return 0;
    }
    int expected = 0;
    std::ifstream(arguments[count - 1]) >> expected;
    std::cout << __FILE__ << ": read " << expected << ", and the library says " << answer() << "\n";
    return expected == 42 && answer() == 42 ? 0 : 1;
}
