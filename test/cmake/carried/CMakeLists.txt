# Every test passes only if it runs, loads and reads the files of the folder that CTest runs in.
cmake_minimum_required(VERSION 3.21)
project(carried CXX)
enable_testing()

add_library(archived STATIC answer.cpp)
add_library(answer SHARED answer.cpp)
set_target_properties(answer PROPERTIES VERSION 1.2 SOVERSION 1)
add_subdirectory(tests)
