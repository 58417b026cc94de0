cmake_minimum_required(VERSION 3.18)
project(host CXX CUDA)
add_executable(kernel kernel.cu)
add_executable(plain plain.cpp)
