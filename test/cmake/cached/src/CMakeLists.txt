add_executable(say say.cpp)
if(CMAKE_CUDA_COMPILER)
  add_library(kernel OBJECT kernel.cu)
endif()
