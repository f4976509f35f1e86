sixfold_module(server/people_store
  SOURCES account_changes.cpp accounts.cpp community.cpp ledger.cpp personal_data.cpp results.cpp
          stored_people.cpp
  PUBLIC server_lobby server_store
  PRIVATE server_ratings)
