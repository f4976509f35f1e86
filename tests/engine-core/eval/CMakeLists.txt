sixfold_test(cube_network SOURCES cube_network_test.cpp LIBRARIES sixfold_eval)
sixfold_test(turns SOURCES turns_test.cpp LIBRARIES sixfold_eval sixfold_cube)
