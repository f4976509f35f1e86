sixfold_module(server/people_store SOURCES account_store.cpp PUBLIC server_lobby server_store)
