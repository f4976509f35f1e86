# The tests beside these in TypeScript drive the real program, and Vitest runs them.
sixfold_test(server_tables
  SOURCES tables/decide_test.cpp tables/directory_test.cpp tables/simulation_test.cpp
  LIBRARIES server_lobby server_seats server_tables sixfold_records)
sixfold_test(server_store SOURCES store/store_test.cpp LIBRARIES server_store)
