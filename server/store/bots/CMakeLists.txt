sixfold_module(server/bot_store
  SOURCES players.cpp
  PUBLIC server_people_store)
