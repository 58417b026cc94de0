add_executable(check check.cpp)
target_link_libraries(check answer)
if(DEFINED ENV{GPU_CI_CUDA_VERSION})
  target_link_directories(check PRIVATE "$ENV{CUDA_PATH}/lib64")
endif()

set(data "${PROJECT_SOURCE_DIR}/data")
add_test(NAME argument COMMAND check "${data}/answer.txt")
add_test(NAME directory COMMAND check answer.txt WORKING_DIRECTORY "${data}")
add_test(NAME mesh COMMAND "${CMAKE_COMMAND}" -E cat "${data}/mesh.obj")

file(CREATE_LINK "${data}/answer.txt" "${CMAKE_CURRENT_BINARY_DIR}/linked.txt" SYMBOLIC)
add_test(NAME link COMMAND check linked.txt)

configure_file(check.sh.in check.sh @ONLY)
add_test(NAME script COMMAND "${CMAKE_CURRENT_BINARY_DIR}/check.sh")

include(GoogleTest)
gtest_discover_tests(check EXTRA_ARGS "${data}/answer.txt")
