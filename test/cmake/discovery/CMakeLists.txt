# Its program lists its tests as GoogleTest's do, and fails unless it has a card.
cmake_minimum_required(VERSION 3.21)
project(discovery C)
enable_testing()
include(GoogleTest)
add_executable(program program.c)
gtest_discover_tests(program)
