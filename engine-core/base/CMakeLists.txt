sixfold_module(sixfold/base SOURCES error.cpp search.cpp text.cpp utf8.cpp)
