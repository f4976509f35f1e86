sixfold_test(uci SOURCES client_test.cpp report_test.cpp LIBRARIES sixfold_uci)
