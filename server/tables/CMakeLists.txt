sixfold_module(server/tables
  SOURCES actor.cpp command_json.cpp decide.cpp directory.cpp event_json.cpp json_reading.cpp
          mirror_feed.cpp mirrors.cpp offered_engine.cpp playing.cpp refusal.cpp renaming.cpp
          seating.cpp situation.cpp summary.cpp table.cpp tally.cpp timing.cpp
  PUBLIC server_accounts server_cluster server_runtime sixfold_game Boost::json
  PRIVATE sixfold_records)
