find_package(Boost CONFIG REQUIRED COMPONENTS json)

sixfold_test(cli SOURCES cli_test.cpp LIBRARIES sixfold_base Boost::json)
target_compile_definitions(cli_test PRIVATE SIXFOLD_PROGRAM="$<TARGET_FILE:sixfold>")
add_dependencies(cli_test sixfold)
