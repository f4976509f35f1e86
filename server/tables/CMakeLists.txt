sixfold_module(server/tables
  SOURCES actor.cpp decide.cpp directory.cpp event_json.cpp offered_engine.cpp playing.cpp
          refusal.cpp seating.cpp situation.cpp table.cpp timing.cpp
  PUBLIC server_accounts server_runtime sixfold_game Boost::json
  PRIVATE sixfold_records)
