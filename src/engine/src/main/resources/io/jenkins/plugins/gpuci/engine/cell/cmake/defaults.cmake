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
