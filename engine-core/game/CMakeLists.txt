sixfold_library(sixfold_game
  SOURCES chess_game.cpp chess_pgn.cpp chess_view.cpp game.cpp outcome.cpp replay.cpp ruling.cpp
  COLD cube_game.cpp cube_laws.cpp cube_view.cpp rules.cpp
  PUBLIC sixfold_base sixfold_chess sixfold_cube)

add_subdirectory(ai)
add_subdirectory(diagram)
if(SIXFOLD_RECORDS)
  add_subdirectory(records)
  add_subdirectory(analysis)
endif()
