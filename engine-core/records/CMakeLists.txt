sixfold_module(sixfold/records
  SOURCES fields.cpp game_file.cpp json.cpp rules_file.cpp
  INTERNAL fields.hpp json.hpp rules_json.hpp
  PUBLIC sixfold_game)
sixfold_cold(fields.cpp game_file.cpp json.cpp rules_file.cpp)

if(EMSCRIPTEN)
  # There is no Boost library for WebAssembly, so json.cpp compiles Boost.JSON from its headers. The
  # folder that holds them also holds the host's C headers, which must stay out of sight.
  find_path(SIXFOLD_BOOST_HEADERS boost/json/src.hpp HINTS $ENV{TOOLCHAIN}/include
            NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  set(boost_root ${PROJECT_BINARY_DIR}/include/boost_only)
  file(MAKE_DIRECTORY ${boost_root})
  file(CREATE_LINK ${SIXFOLD_BOOST_HEADERS}/boost ${boost_root}/boost SYMBOLIC)
  target_include_directories(sixfold_records SYSTEM PRIVATE ${boost_root})
else()
  find_package(Boost 1.88 CONFIG REQUIRED COMPONENTS json)
  target_link_libraries(sixfold_records PRIVATE Boost::json)
endif()
