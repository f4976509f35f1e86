# The tests beside these in TypeScript drive the real program, and Vitest runs them.
sixfold_test(server_tables
  SOURCES cluster/relay_test.cpp
          lobby/lobby_test.cpp
          lobby/matchmaker_test.cpp tables/decide_test.cpp tables/event_json_test.cpp
          tables/timing_test.cpp tables/directory_test.cpp tables/simulation_test.cpp
          tables/flag_test.cpp tables/teams_test.cpp
  LIBRARIES server_lobby server_tables sixfold_records)
sixfold_test(server_seats
  SOURCES seats/pace_test.cpp seats/reviews_test.cpp seats/schedule_test.cpp
  LIBRARIES server_seats)
sixfold_test(server_people
  SOURCES accounts/password_hasher_test.cpp ratings/glicko_test.cpp runtime/rate_limiter_test.cpp
  LIBRARIES server_accounts server_ratings)
sixfold_test(server_store SOURCES store/store_test.cpp LIBRARIES server_store)

get_directory_property(programs BUILDSYSTEM_TARGETS)
add_custom_target(server_tests DEPENDS sixfold-server sixfold-emulated-cuda ${programs})

add_subdirectory(bridges)
