sixfold_module(server/http
  SOURCES account_changes.cpp account_export.cpp account_routes.cpp call.cpp
          community_routes.cpp credentials.cpp game_routes.cpp live_tables.cpp
          responses.cpp routes.cpp set_files.cpp set_folders.cpp static_files.cpp table_record.cpp
  PUBLIC server_api server_people_store
  PRIVATE sixfold_records)
