sixfold_module(sixfold/records
  SOURCES fields.cpp game_file.cpp json.cpp rules_file.cpp
  INTERNAL fields.hpp json.hpp rules_json.hpp
  PUBLIC sixfold_game)

if(EMSCRIPTEN)
  # There is no Boost library for WebAssembly, so json.cpp compiles Boost.JSON from its headers. The
  # folder that holds them also holds the host's C headers, which must stay out of sight.
  find_path(SIXFOLD_BOOST_HEADERS boost/json/src.hpp HINTS $ENV{TOOLCHAIN}/include
            NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  set(boost_root ${PROJECT_BINARY_DIR}/include/boost_only)
  file(MAKE_DIRECTORY ${boost_root})
  file(CREATE_LINK ${SIXFOLD_BOOST_HEADERS}/boost ${boost_root}/boost SYMBOLIC)
  target_include_directories(sixfold_records SYSTEM PRIVATE ${boost_root})
  # These files are short and read once, so the size of the download matters more than speed.
  target_compile_options(sixfold_records PRIVATE -Oz)
else()
  find_package(Boost 1.88 CONFIG REQUIRED COMPONENTS json)
  target_link_libraries(sixfold_records PRIVATE Boost::json)
  # The parser is a large template, and -O3 would only make it slow to build.
  set_source_files_properties(json.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-Os>)
endif()
