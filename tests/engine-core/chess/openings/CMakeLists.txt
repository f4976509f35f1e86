sixfold_test(chess_openings SOURCES book_test.cpp names_test.cpp LIBRARIES sixfold_chess_openings)
target_compile_definitions(chess_openings_test
  PRIVATE SIXFOLD_OPENINGS_PACKAGE="${SIXFOLD_OPENINGS_PACKAGE}")
