sixfold_library(sixfold_rubik_solver
  SOURCES coarse_cube.cpp exact_search.cpp short_search.cpp solver.cpp
  INTERNAL coarse_cube.hpp exact_search.hpp near_cubes.hpp short_search.hpp
  PUBLIC sixfold_rubik
  PRIVATE sixfold_rubik_big sixfold_rubik_small)
