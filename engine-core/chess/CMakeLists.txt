sixfold_library(sixfold_chess
  SOURCES attacks.cpp blockade.cpp chess960.cpp fen.cpp history.cpp move_parser.cpp moves.cpp
          notation.cpp perft.cpp pext_sliders.cpp pgn/pgn.cpp pgn/pgn_input.cpp pgn/pgn_lexer.cpp
          pgn/pgn_reader.cpp pgn/pgn_text.cpp position.cpp premove.cpp reach.cpp setup.cpp
          unwinnable.cpp
  INTERNAL blockade.hpp generator.hpp pext_sliders.hpp pgn/pgn_text.hpp
  PUBLIC sixfold_base)

add_subdirectory(openings)
add_subdirectory(tablebases)
add_subdirectory(engine)
if(TARGET sixfold_process)
  add_subdirectory(uci)
endif()
