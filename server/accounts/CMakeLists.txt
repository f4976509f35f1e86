sixfold_module(server/accounts SOURCES sessions.cpp PUBLIC server_runtime)
