sixfold_module(server/bots
  SOURCES analysis_routes.cpp challenge_routes.cpp challenge_shape.cpp event_stream.cpp form.cpp
          game_shape.cpp game_stream.cpp line_stream.cpp online.cpp play_routes.cpp shapes.cpp
          table_calls.cpp table_stream.cpp user_routes.cpp waiting_streams.cpp
  PUBLIC server_http
  PRIVATE server_bot_store sixfold_analysis)
# These run once or twice in a game. Unoptimised, they build much faster.
set_source_files_properties(
  analysis_routes.cpp challenge_routes.cpp challenge_shape.cpp event_stream.cpp user_routes.cpp
  waiting_streams.cpp PROPERTIES COMPILE_OPTIONS -O0)
