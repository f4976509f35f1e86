sixfold_library(sixfold_rubik_five
  SOURCES aspects.cpp coordinate.cpp cost_tables.cpp five_reducer.cpp phase.cpp phase_search.cpp
  INTERNAL aspects.hpp coordinate.hpp cost_tables.hpp partial.hpp phase.hpp phase_search.hpp
           reading.hpp selection.hpp
  PUBLIC sixfold_rubik
  PRIVATE sixfold_rubik_small)
