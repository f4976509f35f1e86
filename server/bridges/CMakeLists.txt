# Only engine/, bot/ and app/ can see the engine, so a mode in which a person plays cannot use it.
sixfold_module(server/bridges
  SOURCES caller.cpp display.cpp json.cpp lines.cpp secret.cpp terminal.cpp terms.cpp
          ics/client.cpp ics/reader.cpp ics/style12.cpp
          import/chess_com.cpp import/download.cpp import/lichess.cpp import/profile.cpp
          lichess/board.cpp lichess/feed.cpp lichess/game.cpp lichess/lobby.cpp lichess/login.cpp
          lichess/match.cpp lichess/messages.cpp lichess/offer.cpp
          tcp/board.cpp tcp/endpoint.cpp tcp/messages.cpp
  PUBLIC server_net_client sixfold_chess sixfold_records)
target_compile_options(server_bridges PRIVATE $<$<CONFIG:Release>:-O1>)

add_subdirectory(engine)
add_subdirectory(bot)
add_subdirectory(app)
