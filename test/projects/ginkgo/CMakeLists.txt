cmake_minimum_required(VERSION 3.21)

function(expect name pattern)
  if(NOT "${${name}}" MATCHES "^(${pattern})$")
    message(FATAL_ERROR "${name} should match ${pattern}, but is \"${${name}}\"")
  endif()
endfunction()

expect(CMAKE_BUILD_TYPE Release)
expect(GINKGO_BUILD_CUDA ON)
expect(GINKGO_BUILD_OMP OFF)
expect(GINKGO_WITH_CCACHE OFF)
expect(GINKGO_MIXED_PRECISION "ON|OFF")
expect(GINKGO_CUDA_ARCHITECTURES "[0-9][0-9a-z;-]*")

set(CMAKE_CUDA_ARCHITECTURES ${GINKGO_CUDA_ARCHITECTURES})
project(ginkgo_sample LANGUAGES CXX CUDA)

add_executable(spmv_test spmv_test.cu)
target_compile_definitions(spmv_test PRIVATE MATRIX_VALUE=$<IF:$<BOOL:${GINKGO_MIXED_PRECISION}>,float,double>)
enable_testing()
add_test(NAME spmv COMMAND spmv_test)
