cmake_minimum_required(VERSION 3.23)

if(NOT DEFINED ENV{CUDAARCHS})
  # Machine code for every card, since a driver cannot compile the PTX of a toolkit newer than itself.
  set(CMAKE_CUDA_ARCHITECTURES all-major CACHE STRING "NVIDIA compute capabilities")
endif()
project(gpu_histogram LANGUAGES CUDA)

add_library(histogram MODULE src/histogram.cu)
target_compile_features(histogram PRIVATE cuda_std_17)
install(TARGETS histogram DESTINATION gpu_histogram)
