sixfold_test(cube_engine SOURCES evaluator_test.cpp play_test.cpp search_test.cpp
             LIBRARIES sixfold_cube_engine)
