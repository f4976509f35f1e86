sixfold_library(sixfold_ai
  SOURCES player.cpp
  PUBLIC sixfold_game sixfold_chess_engine sixfold_cube_engine)
