sixfold_module(server/http
  SOURCES routes.cpp static_files.cpp table_record.cpp
  PUBLIC server_api
  PRIVATE sixfold_records)
