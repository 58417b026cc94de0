# Stands in for the reader's project. Its kernel test opens the card that it is given.
cmake_minimum_required(VERSION 3.21)
project(reader NONE)

enable_testing()
add_test(NAME host COMMAND true)
add_test(NAME kernel COMMAND sh -c "test -z \"$GPU_CI_DEVICES\" || open-card")
set_tests_properties(host PROPERTIES LABELS host)
set_tests_properties(kernel PROPERTIES LABELS "kernel;gpu")
