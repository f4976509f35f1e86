sixfold_module(server/app
  SOURCES ai_setup.cpp command_line.cpp config.cpp config_file.cpp front.cpp serve.cpp
  PUBLIC server_net server_seats sixfold_game
  PRIVATE server_http server_people_store server_store sixfold_chess_openings
          sixfold_chess_tablebases sixfold_records CLI11::CLI11 tomlplusplus::tomlplusplus)
# These run once, and optimising their header-only libraries would double the time to build them.
set_source_files_properties(command_line.cpp config_file.cpp PROPERTIES COMPILE_OPTIONS -O0)
set_source_files_properties(command_line.cpp PROPERTIES COMPILE_DEFINITIONS
                            SIXFOLD_VERSION="${PROJECT_VERSION}")

add_executable(sixfold-server main.cpp)
target_link_libraries(sixfold-server PRIVATE server_app)
add_dependencies(sixfold-server sixfold_device_modules)
