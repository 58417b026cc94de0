# Its GPU code is behind an option. A header from the toolkit stands in for a kernel.
cmake_minimum_required(VERSION 3.21)
project(switched C)
option(WITH_CUDA "Build for the GPU" OFF)
enable_testing()

add_executable(checked checked.c)
add_test(NAME host COMMAND checked)
if(WITH_CUDA)
  target_include_directories(checked SYSTEM PRIVATE "$ENV{CUDA_PATH}/include")
  target_compile_definitions(checked PRIVATE WITH_CUDA)
  add_test(NAME kernel COMMAND open-card)
endif()
