sixfold_module(sixfold/chess
  SOURCES attacks.cpp chess960.cpp evaluation.cpp fen.cpp history.cpp move_order.cpp
          move_parser.cpp moves.cpp notation.cpp perft.cpp pext_sliders.cpp pgn.cpp pgn_input.cpp
          pgn_lexer.cpp pgn_reader.cpp pgn_text.cpp position.cpp search.cpp setup.cpp
  PUBLIC sixfold_base)
