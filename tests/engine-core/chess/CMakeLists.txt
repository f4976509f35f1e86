sixfold_test(chess
  SOURCES fen_test.cpp game_test.cpp notation_test.cpp perft_test.cpp pgn_test.cpp
          unwinnable_test.cpp
  LIBRARIES sixfold_game)

add_subdirectory(engine)
add_subdirectory(openings)
add_subdirectory(tablebases)
