sixfold_library(sixfold_rubik_small
  SOURCES cubies.cpp four_moves.cpp four_phases.cpp four_search.cpp orbit.cpp pairing.cpp
          small_solver.cpp table_source.cpp three_search.cpp three_tables.cpp two_solver.cpp
  INTERNAL coordinate.hpp cubies.hpp four_moves.hpp four_phases.hpp four_search.hpp node_budget.hpp
           orbit.hpp pairing.hpp pruning_table.hpp table_source.hpp three_search.hpp
           three_tables.hpp two_solver.hpp
  PUBLIC sixfold_rubik)
