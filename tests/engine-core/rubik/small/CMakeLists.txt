sixfold_test(rubik_small SOURCES small_solver_test.cpp tables_test.cpp
  LIBRARIES sixfold_rubik_small)
