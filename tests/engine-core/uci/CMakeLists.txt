sixfold_test(uci SOURCES client_test.cpp LIBRARIES sixfold_uci)
