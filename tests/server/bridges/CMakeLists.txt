# The tests beside these in TypeScript drive the real program, and Vitest runs them.
sixfold_test(server_bridges SOURCES parts_test.cpp LIBRARIES sixfold_bridges)
add_dependencies(server_tests server_bridges_test sixfold-bridge)
