sixfold_module(server/api
  SOURCES audience.cpp client.cpp client_message.cpp fields.cpp routes.cpp server_message.cpp
          static_files.cpp table_record.cpp
  PUBLIC server_lobby server_net server_tables
  PRIVATE sixfold_records)
