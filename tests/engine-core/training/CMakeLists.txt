sixfold_test(chess_training SOURCES chess_data_test.cpp
  LIBRARIES sixfold_training sixfold_chess_engine)
