sixfold_test(chess_engine
  SOURCES evaluation_test.cpp options_test.cpp parts_test.cpp search_test.cpp
          shallow_search_test.cpp
  LIBRARIES sixfold_chess_engine)
