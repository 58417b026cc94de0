cmake_minimum_required(VERSION 3.21)
# As many projects do, it leaves the choice of cards to hipcc.
set(CMAKE_CXX_COMPILER hipcc)
project(plain CXX)
add_library(kernel OBJECT kernel.cpp)
