sixfold_test(match SOURCES match_test.cpp readers_test.cpp statistics_test.cpp
                   LIBRARIES sixfold_match)
