sixfold_test(puzzle SOURCES finder_test.cpp judge_test.cpp labels_test.cpp puzzle_file_test.cpp
                            shipped_test.cpp LIBRARIES sixfold_puzzle)
