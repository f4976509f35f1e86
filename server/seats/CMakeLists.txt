sixfold_module(server/seats
  SOURCES ai_seats.cpp engines.cpp hints.cpp pool.cpp question.cpp schedule.cpp thinker.cpp
  PUBLIC server_tables sixfold_ai sixfold_uci
  PRIVATE sixfold_analysis)
