find_package(Threads REQUIRED)

set(sources
  adjudicator.cpp contestant.cpp course.cpp engine_files.cpp engine_options.cpp epd.cpp match.cpp
  openings.cpp pgn.cpp player_spec.cpp referee.cpp statistics.cpp suite.cpp tally.cpp)
sixfold_module(sixfold/match
  SOURCES ${sources}
  PUBLIC sixfold_ai sixfold_uci
  PRIVATE Threads::Threads)
sixfold_cold(${sources})
