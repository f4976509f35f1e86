find_package(CUDAToolkit 12 REQUIRED)

# bin/libsixfold-cuda.so. The CUDA runtime is linked in, so it needs only a driver to run.
add_library(sixfold-cuda MODULE kernels.cu module.cpp)
target_link_libraries(sixfold-cuda PRIVATE CUDA::cudart_static)
set_target_properties(sixfold-cuda PROPERTIES
  CUDA_ARCHITECTURES "75-real;80-real;86-real;89-real;90"
  CXX_STANDARD 20
  CXX_VISIBILITY_PRESET hidden
  CUDA_VISIBILITY_PRESET hidden
  LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})

# CUDA_STANDARD would need CMake 3.25.2, which Debian 12 lacks.
set_property(TARGET sixfold-cuda PROPERTY CUDA_STANDARD)
target_compile_options(sixfold-cuda PRIVATE $<$<COMPILE_LANGUAGE:CUDA>:-std=c++20>)

# A kernel that spills a register, or keeps anything else in local memory, does not build.
target_compile_options(sixfold-cuda PRIVATE
  "$<$<COMPILE_LANGUAGE:CUDA>:-Xptxas=--warn-on-spills,--warn-on-local-memory-usage,--warning-as-error>")
