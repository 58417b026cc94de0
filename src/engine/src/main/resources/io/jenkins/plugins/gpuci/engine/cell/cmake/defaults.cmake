# Defaults from gpu-ci. A definition, a preset or the project may set them otherwise.

# Listing a program's tests runs it, which must wait until ctest has a card.
set(CMAKE_GTEST_DISCOVER_TESTS_DISCOVERY_MODE PRE_TEST CACHE STRING "When GoogleTest's tests are listed")
set(CMAKE_CATCH_DISCOVER_TESTS_DISCOVERY_MODE PRE_TEST CACHE STRING "When Catch2's tests are listed")

# Many projects append /opt/rocm to this variable, which CMake searches before the environment's.
if(DEFINED ENV{GPU_CI_ROCM_VERSION})
  file(TO_CMAKE_PATH "$ENV{CMAKE_PREFIX_PATH}" gpu_ci_prefixes)
  list(PREPEND gpu_ci_prefixes ${CMAKE_PREFIX_PATH})
  list(REMOVE_DUPLICATES gpu_ci_prefixes)
  set(CMAKE_PREFIX_PATH "${gpu_ci_prefixes}" CACHE STRING "Where packages are searched for" FORCE)
endif()

# CMake reads a launcher from the environment only as it enables the language, too late for a target that was added before.
foreach(gpu_ci_launcher CMAKE_CUDA_COMPILER_LAUNCHER CMAKE_HIP_COMPILER_LAUNCHER)
  if(NOT "$ENV{GPU_CI_CCACHE}" STREQUAL "" AND "$ENV{${gpu_ci_launcher}}" STREQUAL "$ENV{GPU_CI_CCACHE}")
    set(${gpu_ci_launcher} "$ENV{GPU_CI_CCACHE}" CACHE STRING "The compiler's launcher")
  endif()
endforeach()

# CMake learnt family targets, such as 100f, in 3.31.8 and 4.0.2. An older one does not say that its age is the cause.
if(CMAKE_CUDA_ARCHITECTURES MATCHES "[0-9]+f"
    AND (CMAKE_VERSION VERSION_LESS 3.31.8 OR (CMAKE_MAJOR_VERSION EQUAL 4 AND CMAKE_VERSION VERSION_LESS 4.0.2)))
  message(FATAL_ERROR "The architecture ${CMAKE_MATCH_0} needs CMake 3.31.8, or 4.0.2 or newer, and this is "
    "${CMAKE_VERSION}. Update CMake, or name a card's own architecture, such as 100 or 100a.")
endif()
