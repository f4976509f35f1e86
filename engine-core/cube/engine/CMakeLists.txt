sixfold_module(sixfold/cube/engine SOURCES evaluation.cpp options.cpp search.cpp
  PUBLIC sixfold_cube sixfold_eval)
