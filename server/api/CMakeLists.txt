sixfold_module(server/api
  SOURCES audience.cpp client.cpp client_message.cpp fields.cpp server_message.cpp
  PUBLIC server_lobby server_net server_tables)
add_subdirectory(http)
