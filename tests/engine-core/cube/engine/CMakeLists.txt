sixfold_test(cube_engine SOURCES appraiser_test.cpp play_test.cpp search_test.cpp
             LIBRARIES sixfold_cube_engine)
