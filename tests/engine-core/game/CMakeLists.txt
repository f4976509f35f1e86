sixfold_test(game SOURCES cube_game_test.cpp game_test.cpp LIBRARIES sixfold_game)
