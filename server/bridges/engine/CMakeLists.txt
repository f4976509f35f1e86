sixfold_module(server/bridges/engine
  SOURCES thinker.cpp
  PUBLIC server_runtime sixfold_chess_engine)
