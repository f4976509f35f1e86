find_package(Boost CONFIG REQUIRED COMPONENTS json)
find_package(CLI11 CONFIG REQUIRED)

sixfold_library(sixfold_cli
  COLD bench.cpp bench_farm.cpp bench_perft.cpp bench_rubik.cpp bench_search.cpp best_command.cpp
       files.cpp game_commands.cpp game_options.cpp interruption.cpp lookup_commands.cpp
       match_command.cpp match_json.cpp match_text.cpp peer.cpp pgn_command.cpp reports.cpp
       rubik_arguments.cpp rubik_commands.cpp rubik_solve_command.cpp suite_command.cpp
       table_cache.cpp uci_command.cpp uci_parser.cpp uci_position.cpp uci_search.cpp
  PUBLIC sixfold_encoding sixfold_match
  PRIVATE sixfold_gpu_bench sixfold_records sixfold_rubik_files sixfold_rubik_solver Boost::json
          CLI11::CLI11)
target_sources(sixfold_cli PRIVATE command.cpp)
target_compile_definitions(sixfold_cli PRIVATE SIXFOLD_VERSION="${PROJECT_VERSION}")
# Optimising CLI11 takes longer than all the parsing that it will ever do.
set_property(SOURCE command.cpp APPEND PROPERTY COMPILE_OPTIONS -O0)

add_executable(sixfold main.cpp)
target_link_libraries(sixfold PRIVATE sixfold_cli)
add_dependencies(sixfold sixfold_device_modules)
