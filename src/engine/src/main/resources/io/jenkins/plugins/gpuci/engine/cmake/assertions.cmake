# From gpu-ci: leaves NDEBUG undefined in every target. CMake runs this before each project().

foreach(gpu_ci_script IN LISTS GPU_CI_PROJECT_INCLUDE_BEFORE)
  include("${gpu_ci_script}")
endforeach()

if(COMMAND gpu_ci_keep_assertions)
  return()
endif()

# A target's options follow its definitions and the build type's flags on the command line, so this one wins.
function(gpu_ci_keep_assertions folder)
  get_property(targets DIRECTORY "${folder}" PROPERTY BUILDSYSTEM_TARGETS)
  set_property(TARGET ${targets} APPEND PROPERTY COMPILE_OPTIONS "$<$<COMPILE_LANGUAGE:C,CXX,CUDA,HIP>:-UNDEBUG>")
  get_property(children DIRECTORY "${folder}" PROPERTY SUBDIRECTORIES)
  foreach(child IN LISTS children)
    gpu_ci_keep_assertions("${child}")
  endforeach()
  set(GPU_CI_ASSERTIONS_KEPT ON CACHE INTERNAL "")
endfunction()

cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" CALL gpu_ci_keep_assertions "${CMAKE_SOURCE_DIR}")
