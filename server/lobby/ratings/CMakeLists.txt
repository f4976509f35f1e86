sixfold_module(server/ratings SOURCES glicko.cpp)
