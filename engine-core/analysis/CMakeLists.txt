sixfold_module(sixfold/analysis
  SOURCES report.cpp review.cpp
  PUBLIC sixfold_chess_engine sixfold_game)
sixfold_cold(report.cpp review.cpp)

if(EMSCRIPTEN)
  # The records module has gathered Boost's headers, and compiles Boost.JSON.
  target_include_directories(sixfold_analysis SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/include/boost_only)
  target_link_libraries(sixfold_analysis PRIVATE sixfold_records)
else()
  find_package(Boost 1.88 CONFIG REQUIRED COMPONENTS json)
  target_link_libraries(sixfold_analysis PRIVATE Boost::json)
endif()
