sixfold_test(ai SOURCES player_test.cpp LIBRARIES sixfold_ai)
