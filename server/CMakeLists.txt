find_package(Boost CONFIG REQUIRED COMPONENTS url)
find_package(CLI11 CONFIG REQUIRED)
find_package(CURL 7.85 REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc data i18n)
find_package(libpqxx CONFIG REQUIRED)
find_package(OpenSSL 3 REQUIRED)
find_package(PostgreSQL REQUIRED)
find_package(prometheus-cpp CONFIG REQUIRED)
find_package(spdlog CONFIG REQUIRED)
find_package(Threads REQUIRED)
find_package(tomlplusplus CONFIG REQUIRED)
find_package(ZLIB REQUIRED)
find_package(zstd CONFIG REQUIRED)
find_library(SIXFOLD_SODIUM sodium REQUIRED)
find_path(SIXFOLD_SODIUM_HEADERS sodium.h REQUIRED)
find_program(SIXFOLD_POSTGRES postgres REQUIRED)

# What all of the server's code is compiled with, so that it can share a precompiled header.
add_library(server_dependencies INTERFACE)
target_link_libraries(server_dependencies INTERFACE
  sixfold_json CLI11::CLI11 ICU::uc libpqxx::pqxx OpenSSL::SSL PostgreSQL::PostgreSQL
  prometheus-cpp::core spdlog::spdlog Threads::Threads tomlplusplus::tomlplusplus zstd::libzstd
  ${SIXFOLD_SODIUM})
target_include_directories(server_dependencies SYSTEM INTERFACE ${SIXFOLD_SODIUM_HEADERS})
# GCC misreads the allocator that Asio gives its coroutines, and variants inside Asio and libpqxx.
# The last flag lets ccache see the precompiled header.
target_compile_options(server_dependencies INTERFACE
  "$<$<CXX_COMPILER_ID:GNU>:-Wno-mismatched-new-delete;-Wno-maybe-uninitialized;-fpch-preprocess>")

# server_folders(<target> <optimisation> <folders>...): each folder, with those inside it, is one
# translation unit.
function(server_folders target optimisation)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:${optimisation}>)
  foreach(folder ${ARGN})
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    list(FILTER sources EXCLUDE REGEX "/main.cpp$")
    sixfold_unit(${target} ${folder} ${sources})
  endforeach()
endfunction()

set(common_headers
  <algorithm> <chrono> <filesystem> <format> <functional> <map> <ranges> <set> <thread>
  <unordered_map> <variant> <boost/asio/awaitable.hpp> <boost/asio/co_spawn.hpp>
  <boost/asio/io_context.hpp> <boost/asio/steady_timer.hpp> <boost/asio/use_awaitable.hpp>
  <boost/describe.hpp> <boost/json.hpp> <boost/unordered/unordered_flat_map.hpp>
  <boost/unordered/unordered_node_map.hpp>)

sixfold_library(sixfold_runtime PUBLIC server_dependencies sixfold_base)
server_folders(sixfold_runtime ${SIXFOLD_HOT} runtime)
target_precompile_headers(sixfold_runtime PRIVATE ${common_headers})

sixfold_library(sixfold_outgoing PUBLIC sixfold_runtime PRIVATE CURL::libcurl)
server_folders(sixfold_outgoing -O0 outgoing)

# What every move passes through, and pictures. -O3 would gain nothing on code that waits for sockets.
add_library(server_hot OBJECT)
server_folders(server_hot ${SIXFOLD_HOT} net hosting eventlog lichess lobby tables ws db http
               previews)
target_precompile_headers(server_hot REUSE_FROM sixfold_runtime)
target_link_libraries(server_hot PRIVATE server_dependencies)

# The rest mostly waits for the database, and builds in under half the time with little optimisation.
sixfold_library(sixfold_server
  PUBLIC sixfold_runtime sixfold_tournament sixfold_ai sixfold_analysis sixfold_encoding sixfold_gpu
         sixfold_uci sixfold_puzzle sixfold_outgoing
  PRIVATE Boost::url ICU::i18n ZLIB::ZLIB)
server_folders(sixfold_server ${SIXFOLD_COLD} app accounts seats ratings rest chat exports groups
               moderation tournaments settings staff people puzzles push)
target_precompile_headers(sixfold_server PRIVATE ${common_headers})
target_sources(sixfold_server PRIVATE $<TARGET_OBJECTS:server_hot>)

# The migrations are compiled in, so a program and its schema cannot be parted.
file(GLOB migration_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/migrations/*.sql)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${migration_files})
foreach(path IN LISTS migration_files)
  file(READ ${path} sql)
  cmake_path(GET path STEM name)
  string(APPEND migrations "Migration{\"${name}\", R\"sql(${sql})sql\"},\n")
endforeach()
file(CONFIGURE OUTPUT migration_list.inc CONTENT "@migrations@" @ONLY)
target_include_directories(server_hot PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
cmake_path(GET SIXFOLD_POSTGRES PARENT_PATH postgres_folder)
target_compile_definitions(server_hot PRIVATE SIXFOLD_POSTGRES_FOLDER="${postgres_folder}")

# Runs at each build, and rewrites its one small file only when the commit has changed.
set(SIXFOLD_COMMIT "" CACHE STRING "The commit to report, for a build outside a Git checkout")
add_custom_target(server_build_info
  COMMAND ${CMAKE_COMMAND} -DVERSION=${PROJECT_VERSION} -DCOMMIT=${SIXFOLD_COMMIT}
          -DROOT=${PROJECT_SOURCE_DIR} -DOUTPUT=${PROJECT_BINARY_DIR}/build_info.cpp
          -P ${CMAKE_CURRENT_SOURCE_DIR}/app/build_info.cmake
  BYPRODUCTS ${PROJECT_BINARY_DIR}/build_info.cpp
  VERBATIM)

target_sources(sixfold_server PRIVATE ${PROJECT_BINARY_DIR}/build_info.cpp)
add_dependencies(sixfold_server server_build_info)

# Of a template that several units compile, the linker keeps the first copy: the optimised go first.
add_executable(sixfold-server $<TARGET_OBJECTS:server_hot> $<TARGET_OBJECTS:sixfold_table>
                              $<TARGET_OBJECTS:sixfold_runtime> app/main.cpp)
target_link_libraries(sixfold-server PRIVATE sixfold_server)
add_dependencies(sixfold-server sixfold_device_modules)

add_subdirectory(bridges)
