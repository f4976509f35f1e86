sixfold_library(sixfold_puzzle
  SOURCES finder.cpp labels.cpp puzzle.cpp puzzle_file.cpp
  PUBLIC sixfold_ai sixfold_analysis sixfold_csv)
include(${PROJECT_SOURCE_DIR}/.cmake/embed.cmake)
sixfold_embed(sixfold_puzzle sixfold::puzzle::chess_csv chess.csv)
sixfold_embed(sixfold_puzzle sixfold::puzzle::cube_csv cube.csv)
