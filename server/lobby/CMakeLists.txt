sixfold_module(server/lobby
  SOURCES doorway.cpp lobby.cpp lobby_news.cpp matchmaker.cpp quotas.cpp reservations.cpp
          seek_pool.cpp table_list.cpp
  PUBLIC server_tables)
