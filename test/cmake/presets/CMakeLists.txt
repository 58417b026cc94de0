# Its tests show which configuration, targets, variables and filter reached them. It needs no compiler.
cmake_minimum_required(VERSION 3.23)
project(presets NONE)
message(STATUS "tool=${TOOL} folder=${CMAKE_BINARY_DIR}.")
add_custom_target(chosen COMMAND sh -c "echo \"built $<CONFIG> with $STAMP\"" VERBATIM)
enable_testing()
add_test(NAME debug-only COMMAND false CONFIGURATIONS Debug)
add_test(NAME variable COMMAND sh -c "test \"$FLAVOUR\" = mint")
add_test(NAME slow COMMAND false)
