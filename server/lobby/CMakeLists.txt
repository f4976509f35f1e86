sixfold_module(server/lobby
  SOURCES doorway.cpp lobby.cpp lobby_news.cpp matchmaker.cpp reservations.cpp seek_pool.cpp
  PUBLIC server_tables)
