cmake_minimum_required(VERSION 3.25)
project(Sixfold VERSION 0.1.0 LANGUAGES CXX)

# With every option off, the rules build with nothing but a compiler and CMake.
include(CMakeDependentOption)
option(SIXFOLD_RECORDS "Build the JSON rules and game files (needs Boost.JSON)" ON)
option(SIXFOLD_SIMD "Run the networks on SIMD, if Highway is found" ${SIXFOLD_RECORDS})
cmake_dependent_option(SIXFOLD_CLI "Build the sixfold program" ON
                       "SIXFOLD_RECORDS;NOT EMSCRIPTEN" OFF)
cmake_dependent_option(SIXFOLD_SERVER "Build the sixfold-server program" ON
                       "SIXFOLD_RECORDS;NOT EMSCRIPTEN" OFF)
cmake_dependent_option(SIXFOLD_TESTS "Build the tests" ON "SIXFOLD_CLI" OFF)
cmake_dependent_option(SIXFOLD_FUZZ "Build the libFuzzer targets in place of the tests (needs Clang)"
                       OFF "SIXFOLD_RECORDS;NOT SIXFOLD_TESTS" OFF)
option(SIXFOLD_CUDA "Build the eval farm's CUDA module (needs nvcc)" OFF)
option(SIXFOLD_UNITY "Compile each folder as one translation unit, which is much quicker" ON)
set(SIXFOLD_HOT -O2 CACHE STRING "How to optimise the server's code that every move runs")
set(SIXFOLD_COLD -Og CACHE STRING "How to optimise the rest of the server")
set(SIXFOLD_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

if(SIXFOLD_CUDA)
  enable_language(CUDA)
endif()

add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wpedantic;-Wno-missing-field-initializers>"
  # A unity build includes its sources, which GCC then takes for headers.
  "$<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-subobject-linkage>")
if(SIXFOLD_SANITIZE)
  add_compile_options(-fsanitize=${SIXFOLD_SANITIZE} -fno-sanitize-recover=all -g1 -UNDEBUG)
  add_link_options(-fsanitize=${SIXFOLD_SANITIZE})
endif()
if(SIXFOLD_FUZZ)
  add_compile_options(-O1 -fsanitize=fuzzer-no-link -D_GLIBCXX_ASSERTIONS)
endif()

# An include's path is the file's path.
include_directories(${PROJECT_SOURCE_DIR})
include(.cmake/library.cmake)
if(SIXFOLD_RECORDS)
  include(.cmake/boost.cmake)
endif()

add_subdirectory(engine-core)
if(EMSCRIPTEN)
  add_subdirectory(wasm-client)
else()
  add_subdirectory(gpu)
endif()
if(SIXFOLD_SERVER)
  add_subdirectory(server)
  add_subdirectory(loadtest)
endif()
if(SIXFOLD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(SIXFOLD_FUZZ)
  add_subdirectory(tests/fuzz)
endif()
