sixfold_module(sixfold/uci SOURCES client.cpp process.cpp report.cpp PUBLIC sixfold_chess PRIVATE -pthread)
