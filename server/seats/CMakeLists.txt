sixfold_module(server/seats SOURCES ai_seats.cpp PUBLIC server_tables sixfold_ai)
