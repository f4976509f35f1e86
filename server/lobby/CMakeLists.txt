sixfold_module(server/lobby SOURCES lobby.cpp PUBLIC server_tables)
