sixfold_library(sixfold_uci
  SOURCES client.cpp process.cpp report.cpp
  PUBLIC sixfold_chess sixfold_process)
