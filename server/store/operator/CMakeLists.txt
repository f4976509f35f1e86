sixfold_module(server/operator_store
  SOURCES address.cpp backup.cpp expiry.cpp listings.cpp moderation.cpp orders.cpp script.cpp
  PUBLIC server_people_store
  PRIVATE PostgreSQL::PostgreSQL)
