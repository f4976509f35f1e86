find_package(CUDAToolkit 12 REQUIRED)

# CMake knows this flag from 3.25.2 on, and Debian 12 has 3.25.1.
set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20)
set(CMAKE_CUDA20_EXTENSION_COMPILE_OPTION -std=c++20)

# bin/libsixfold-cuda.so. The CUDA runtime is linked in, so it needs only a driver to run.
add_library(sixfold-cuda MODULE kernels.cu module.cpp)
target_link_libraries(sixfold-cuda PRIVATE CUDA::cudart_static)
set_target_properties(sixfold-cuda PROPERTIES
  CUDA_ARCHITECTURES "75-real;80-real;86-real;89-real;90"
  CUDA_STANDARD 20
  CXX_STANDARD 20
  CXX_VISIBILITY_PRESET hidden
  CUDA_VISIBILITY_PRESET hidden
  LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})

# A kernel that spills a register, or keeps anything else in local memory, does not build.
target_compile_options(sixfold-cuda PRIVATE
  "$<$<COMPILE_LANGUAGE:CUDA>:-Xptxas=--warn-on-spills,--warn-on-local-memory-usage,--warning-as-error>")

# clang-tidy cannot read nvcc's commands. It checks these sources as the tests compile them, for the
# stand-in of the thread grid.
set_target_properties(sixfold-cuda PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
