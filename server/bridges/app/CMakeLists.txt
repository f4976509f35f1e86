add_executable(sixfold-bridge command_line.cpp main.cpp)
target_link_libraries(sixfold-bridge PRIVATE server_bridges_bot CLI11::CLI11)
target_compile_definitions(sixfold-bridge PRIVATE SIXFOLD_VERSION="${PROJECT_VERSION}")
# This runs once, and optimising CLI11 would double the time to build it.
target_compile_options(sixfold-bridge PRIVATE -O0)
