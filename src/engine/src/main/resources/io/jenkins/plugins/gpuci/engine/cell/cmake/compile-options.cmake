# From gpu-ci: adds compiler options to every target. CMake runs this before each project().

foreach(gpu_ci_script IN LISTS GPU_CI_PROJECT_INCLUDE_BEFORE)
  include("${gpu_ci_script}")
endforeach()

if(COMMAND gpu_ci_add_compile_options)
  return()
endif()

# A target's options follow its definitions and the build type's flags on the command line, so these win.
function(gpu_ci_add_compile_options folder)
  get_property(targets DIRECTORY "${folder}" PROPERTY BUILDSYSTEM_TARGETS)
  set_property(TARGET ${targets} APPEND PROPERTY COMPILE_OPTIONS "@OPTIONS@")
  get_property(children DIRECTORY "${folder}" PROPERTY SUBDIRECTORIES)
  foreach(child IN LISTS children)
    gpu_ci_add_compile_options("${child}")
  endforeach()
  set(GPU_CI_COMPILE_OPTIONS_ADDED ON CACHE INTERNAL "")
endfunction()

cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" CALL gpu_ci_add_compile_options "${CMAKE_SOURCE_DIR}")
