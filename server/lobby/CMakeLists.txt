sixfold_module(server/lobby SOURCES doorway.cpp lobby.cpp matchmaker.cpp PUBLIC server_tables)
