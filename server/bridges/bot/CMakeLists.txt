sixfold_module(server/bridges/bot
  SOURCES bot.cpp engine_match.cpp policy.cpp
  PUBLIC server_bridges server_bridges_engine)
sixfold_cold(bot.cpp engine_match.cpp policy.cpp)
