sixfold_module(sixfold/cube/engine SOURCES evaluation.cpp search.cpp PUBLIC sixfold_cube)
