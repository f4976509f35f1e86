sixfold_module(sixfold/rubik/solver
  SOURCES short_search.cpp solver.cpp
  INTERNAL short_search.hpp
  PUBLIC sixfold_rubik
  PRIVATE sixfold_rubik_big sixfold_rubik_small)
