sixfold_module(sixfold/rubik SOURCES cube.cpp PUBLIC sixfold_base)
