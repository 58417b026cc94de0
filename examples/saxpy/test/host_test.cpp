#include <string>

#include "saxpy.h"

int main(int argc, char** argv) {
  const std::string name = argc == 2 ? argv[1] : "";
  if (name == "reference") {
    return saxpy_on_host(2, {1, 2, 3}, {10, 20, 30}) == std::vector<float>{12, 24, 36} ? 0 : 1;
  }
  if (name == "blocks") {
    return blocks_for(1) == 1 && blocks_for(256) == 1 && blocks_for(257) == 2 ? 0 : 1;
  }
  return 2;
}
