sixfold_library(sixfold_analysis
  COLD report.cpp review.cpp
  PUBLIC sixfold_chess_engine sixfold_game
  PRIVATE sixfold_json sixfold_records)
