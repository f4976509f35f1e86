sixfold_library(tests_support
  SOURCES files.cpp main.cpp
  PUBLIC doctest::doctest)
target_compile_options(tests_support PRIVATE -O0)
target_compile_definitions(tests_support PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS
                                                DOCTEST_CONFIG_USE_STD_HEADERS)
# Under Clang 22 doctest would number its cases by line, which is not unique in a unity build.
target_compile_definitions(tests_support PUBLIC DOCTEST_COUNTER=__COUNTER__)
target_compile_definitions(tests_support PRIVATE SIXFOLD_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
