cmake_minimum_required(VERSION 3.21)

function(expect name pattern)
  if(NOT "${${name}}" MATCHES "^(${pattern})$")
    message(FATAL_ERROR "${name} should match ${pattern}, but is \"${${name}}\"")
  endif()
endfunction()

foreach(name
    QUDA_DIRAC_CLOVER QUDA_DIRAC_DOMAIN_WALL QUDA_DIRAC_STAGGERED QUDA_DIRAC_WILSON QUDA_DIRAC_LAPLACE
    QUDA_CLOVER_DYNAMIC QUDA_COVDEV QUDA_FAST_COMPILE_REDUCE QUDA_FAST_COMPILE_DSLASH QUDA_INTERFACE_MILC
    QUDA_INTERFACE_QDP QUDA_QMP QUDA_DOWNLOAD_USQCD QUDA_MULTIGRID QUDA_DOWNLOAD_EIGEN BUILD_SHARED_LIBS
    QUDA_BUILD_SHAREDLIB QUDA_BUILD_ALL_TESTS QUDA_CTEST_DISABLE_BENCHMARKS)
  expect(${name} ON)
endforeach()
foreach(name
    QUDA_DIRAC_CLOVER_HASENBUSCH QUDA_DIRAC_NDEG_TWISTED_MASS QUDA_DIRAC_TWISTED_MASS QUDA_DIRAC_TWISTED_CLOVER
    QUDA_QDPJIT QUDA_INTERFACE_QDPJIT QUDA_INTERFACE_CPS QUDA_INTERFACE_TIFR QUDA_OPENMP)
  expect(${name} OFF)
endforeach()
expect(QUDA_TARGET_TYPE HIP)
expect(QUDA_GPU_ARCH "gfx[^;]+")
expect(QUDA_PRECISION 14)
expect(CMAKE_BUILD_TYPE STRICT)
expect(CMAKE_C_STANDARD 99)
expect(CMAKE_INSTALL_PREFIX ".*/install-.+")
expect(ROCM_PATH "/.+")
expect(CMAKE_C_COMPILER ".*/llvm/bin/clang")
expect(CMAKE_CXX_COMPILER ".*/llvm/bin/clang[+][+]")
expect(CMAKE_HIP_COMPILER ".*/llvm/bin/clang[+][+]")

# HIP is compiled as C++, because CMake 3.25 cannot enable the language with Debian's HIP.
project(quda_sample LANGUAGES C CXX)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_FLAGS_STRICT "-O2 -Wall")
set(GPU_TARGETS "${QUDA_GPU_ARCH}" CACHE STRING "Architectures to compile for" FORCE)
find_package(hip REQUIRED)

add_library(laplace laplace.cpp)
target_link_libraries(laplace PRIVATE hip::device)
install(TARGETS laplace DESTINATION lib)

add_executable(laplace_test laplace_test.c)
target_link_libraries(laplace_test PRIVATE laplace)
enable_testing()
add_test(NAME laplace COMMAND laplace_test)
