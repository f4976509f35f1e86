sixfold_module(sixfold/rubik SOURCES cube.cpp pieces.cpp scramble.cpp PUBLIC sixfold_base)
add_subdirectory(small)
