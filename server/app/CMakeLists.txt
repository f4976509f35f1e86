sixfold_module(server/app
  SOURCES admin/database_access.cpp admin/layout.cpp admin/verbs.cpp ai_setup.cpp
          certificate_watch.cpp command_line.cpp config.cpp config_file.cpp environment.cpp
          front.cpp operations.cpp operator_news.cpp preflight.cpp probes.cpp serve.cpp
          supervisor.cpp ${PROJECT_BINARY_DIR}/build_info.cpp
  PUBLIC server_net server_seats sixfold_game
  PRIVATE server_bots server_http server_operator_store server_people_store server_store
          sixfold_chess_openings sixfold_chess_tablebases sixfold_encoding sixfold_records
          CLI11::CLI11 OpenSSL::Crypto tomlplusplus::tomlplusplus)
# These run once, and optimising their header-only libraries would double the time to build them.
set_source_files_properties(command_line.cpp config_file.cpp PROPERTIES COMPILE_OPTIONS -O0)

# Runs at each build, and rewrites its one small file only when the commit has changed.
set(SIXFOLD_COMMIT "" CACHE STRING "The commit to report, for a build outside a Git checkout")
add_custom_target(server_build_info
  COMMAND ${CMAKE_COMMAND} -DVERSION=${PROJECT_VERSION} -DCOMMIT=${SIXFOLD_COMMIT}
          -DROOT=${PROJECT_SOURCE_DIR} -DOUTPUT=${PROJECT_BINARY_DIR}/build_info.cpp
          -P ${CMAKE_CURRENT_SOURCE_DIR}/build_info.cmake
  BYPRODUCTS ${PROJECT_BINARY_DIR}/build_info.cpp
  VERBATIM)
add_dependencies(server_app server_build_info)

add_executable(sixfold-server main.cpp)
target_link_libraries(sixfold-server PRIVATE server_app)
add_dependencies(sixfold-server sixfold_device_modules)
