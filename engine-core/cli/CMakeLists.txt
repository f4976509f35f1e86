find_package(Boost CONFIG REQUIRED COMPONENTS json)
find_package(CLI11 CONFIG REQUIRED)

sixfold_module(sixfold/cli
  SOURCES bench.cpp files.cpp game_commands.cpp peer.cpp pgn_command.cpp reports.cpp
  PUBLIC sixfold_ai
  PRIVATE sixfold_records Boost::json)

add_executable(sixfold main.cpp)
target_link_libraries(sixfold PRIVATE sixfold_cli CLI11::CLI11)
target_compile_definitions(sixfold PRIVATE SIXFOLD_VERSION="${PROJECT_VERSION}")
# Optimising CLI11 takes longer than all the parsing that it will ever do.
target_compile_options(sixfold PRIVATE -O0)
