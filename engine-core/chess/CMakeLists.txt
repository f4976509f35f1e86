sixfold_module(sixfold/chess
  SOURCES attacks.cpp blockade.cpp chess960.cpp fen.cpp history.cpp
          move_parser.cpp moves.cpp notation.cpp perft.cpp pext_sliders.cpp pgn.cpp pgn_input.cpp
          pgn_lexer.cpp pgn_reader.cpp pgn_text.cpp position.cpp premove.cpp
          reach.cpp setup.cpp unwinnable.cpp
  INTERNAL blockade.hpp generator.hpp pext_sliders.hpp pgn_text.hpp
  PUBLIC sixfold_base)

add_subdirectory(openings)
add_subdirectory(tablebases)
add_subdirectory(engine)
