# Says what a gpuPipeline cell gave it. Its one test passes only inside a lease. It needs no compiler.
cmake_minimum_required(VERSION 3.21)
project(cells NONE)
message(STATUS "built ${WHO} for ${CMAKE_CUDA_ARCHITECTURES}${GPU_TARGETS} holding '$ENV{GPU_CI_DEVICES}'")

if(DEFINED ENV{HANG})
  message(STATUS "hanging")
  execute_process(COMMAND sleep 120)
endif()

set(FAIL_ON none CACHE STRING "The CUDA release, such as v12.1.1, with which the test fails")
enable_testing()
add_test(NAME leased COMMAND sh -c "test -n \"$GPU_CI_DEVICES\" && test v$GPU_CI_CUDA_VERSION != ${FAIL_ON}")
