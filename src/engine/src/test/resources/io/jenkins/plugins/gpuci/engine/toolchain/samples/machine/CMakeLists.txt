cmake_minimum_required(VERSION 3.18)
project(machine CXX)
# A compiler from conda-forge would not find the machine's libraries by itself.
find_library(MATH m REQUIRED)
message(NOTICE "math from ${MATH}")
add_executable(plain ../host/plain.cpp)
target_link_libraries(plain ${MATH})
