sixfold_module(sixfold/game
  SOURCES game.cpp outcome.cpp replay.cpp rules.cpp ruling.cpp chess_game.cpp chess_pgn.cpp
          chess_view.cpp cube_game.cpp cube_laws.cpp cube_view.cpp
  PUBLIC sixfold_base sixfold_chess sixfold_cube)
sixfold_cold(cube_game.cpp cube_laws.cpp cube_view.cpp rules.cpp)
