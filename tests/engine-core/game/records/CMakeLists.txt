sixfold_test(records SOURCES game_file_test.cpp rules_file_test.cpp LIBRARIES sixfold_records)
