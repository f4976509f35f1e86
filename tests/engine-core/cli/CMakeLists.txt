find_package(Boost CONFIG REQUIRED COMPONENTS json)

sixfold_test(cli SOURCES bench_farm_test.cpp cli_test.cpp engine_commands_test.cpp rubik_test.cpp
                         uci_test.cpp
                 LIBRARIES sixfold_uci Boost::json)
target_compile_definitions(cli_test PRIVATE SIXFOLD_PROGRAM="$<TARGET_FILE:sixfold>")
add_dependencies(cli_test sixfold)
