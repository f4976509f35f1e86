sixfold_module(tests/support SOURCES main.cpp files.cpp PUBLIC doctest::doctest)
target_compile_options(tests_support PRIVATE -O0)
target_compile_definitions(tests_support PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS
                                                DOCTEST_CONFIG_USE_STD_HEADERS)
set_source_files_properties(files.cpp PROPERTIES COMPILE_DEFINITIONS
                                                 SIXFOLD_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
