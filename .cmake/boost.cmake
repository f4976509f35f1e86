# The target sixfold_json gives Boost's headers, and Boost.JSON.
add_library(sixfold_json INTERFACE)
if(EMSCRIPTEN)
  # There is no Boost library for WebAssembly, so game/records/json.cpp compiles Boost.JSON from its
  # headers. The folder that holds them also holds the host's C headers, which must stay unseen.
  find_path(SIXFOLD_BOOST_HEADERS boost/json/src.hpp HINTS $ENV{TOOLCHAIN}/include
            NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  set(boost_root ${PROJECT_BINARY_DIR}/include/boost_only)
  file(MAKE_DIRECTORY ${boost_root})
  file(CREATE_LINK ${SIXFOLD_BOOST_HEADERS}/boost ${boost_root}/boost SYMBOLIC)
  target_include_directories(sixfold_json SYSTEM INTERFACE ${boost_root})
else()
  find_package(Boost 1.88 CONFIG REQUIRED COMPONENTS json)
  target_link_libraries(sixfold_json INTERFACE Boost::json)
endif()
