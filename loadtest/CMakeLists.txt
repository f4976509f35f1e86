find_package(Boost CONFIG REQUIRED COMPONENTS json)
find_package(CLI11 CONFIG REQUIRED)
find_package(OpenSSL 3 REQUIRED)
find_package(PostgreSQL REQUIRED)

# As for the server, so that the echo baseline is built as it is.
add_compile_options($<$<CONFIG:Release>:-O2> $<$<CXX_COMPILER_ID:GNU>:-Wno-mismatched-new-delete>)

set(cold history_scenario.cpp idle_scenario.cpp local_server.cpp neighbour_scenarios.cpp
         play_scenarios.cpp report.cpp rig.cpp scenarios.cpp stored_games.cpp target.cpp usage.cpp)
sixfold_module(sixfold/load
  SOURCES client.cpp crowd.cpp dialer.cpp echo_server.cpp hall.cpp match.cpp options.cpp script.cpp
          tally.cpp throughput_scenario.cpp ${cold}
  PUBLIC server_net server_store sixfold_game
  PRIVATE Boost::json CLI11::CLI11 OpenSSL::SSL PostgreSQL::PostgreSQL)
sixfold_cold(${cold})
set_source_files_properties(options.cpp PROPERTIES COMPILE_OPTIONS -O0
                            COMPILE_DEFINITIONS SIXFOLD_VERSION="${PROJECT_VERSION}")

add_executable(sixfold-load main.cpp)
target_link_libraries(sixfold-load PRIVATE sixfold_load)
