sixfold_module(server/tables
  SOURCES actor.cpp decide.cpp directory.cpp event_json.cpp refusal.cpp table.cpp
  PUBLIC server_accounts server_runtime sixfold_game Boost::json
  PRIVATE sixfold_records)
