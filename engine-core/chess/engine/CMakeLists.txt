sixfold_module(sixfold/chess/engine
  SOURCES engine.cpp evaluation.cpp move_order.cpp search.cpp
  PUBLIC sixfold_chess)
