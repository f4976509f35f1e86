cmake_minimum_required(VERSION 3.25)
project(Sixfold VERSION 0.1.0 LANGUAGES CXX)

# With every option off, the rules build with nothing but a compiler and CMake.
include(CMakeDependentOption)
option(SIXFOLD_RECORDS "Build the JSON rules and game files (needs Boost.JSON)" ON)
cmake_dependent_option(SIXFOLD_CLI "Build the sixfold program" ON
                       "SIXFOLD_RECORDS;NOT EMSCRIPTEN" OFF)
cmake_dependent_option(SIXFOLD_SERVER "Build the sixfold-server program" ON
                       "SIXFOLD_RECORDS;NOT EMSCRIPTEN" OFF)
cmake_dependent_option(SIXFOLD_TESTS "Build the tests" ON "SIXFOLD_CLI" OFF)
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

add_compile_options(-Wall -Wextra -Wpedantic -Wno-missing-field-initializers)
if(SIXFOLD_SANITIZE)
  add_compile_options(-fsanitize=${SIXFOLD_SANITIZE} -fno-sanitize-recover=all -g -UNDEBUG)
  add_link_options(-fsanitize=${SIXFOLD_SANITIZE})
endif()

include(.cmake/module.cmake)

add_subdirectory(engine-core)
if(EMSCRIPTEN)
  add_subdirectory(wasm-client)
endif()
if(SIXFOLD_SERVER)
  add_subdirectory(server)
endif()
if(SIXFOLD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
