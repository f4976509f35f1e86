sixfold_library(sixfold_puzzle
  SOURCES finder.cpp labels.cpp puzzle.cpp puzzle_file.cpp
  PUBLIC sixfold_ai sixfold_analysis sixfold_csv)
