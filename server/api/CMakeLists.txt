sixfold_module(server/api
  SOURCES attendance.cpp audience.cpp chat_rooms.cpp client.cpp client_message.cpp fields.cpp
          lobby_feed.cpp message_rates.cpp offered_rules.cpp open_sessions.cpp seekers.cpp
          server_message.cpp
  PUBLIC server_lobby server_net server_seats server_tables)
add_subdirectory(http)
