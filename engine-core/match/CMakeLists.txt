find_package(Threads REQUIRED)

sixfold_library(sixfold_match
  COLD adjudicator.cpp cube_game_stats.cpp engine_files.cpp engine_options.cpp epd.cpp match.cpp
       match_engine.cpp openings.cpp pgn.cpp player_spec.cpp referee.cpp statistics.cpp suite.cpp
       tally.cpp
  PUBLIC sixfold_ai sixfold_uci
  PRIVATE Threads::Threads)
