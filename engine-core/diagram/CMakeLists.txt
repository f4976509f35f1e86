set(sources chess_diagram.cpp cube_diagram.cpp diagram.cpp objection.cpp scoring.cpp
            threats.cpp typed_action.cpp)
sixfold_module(sixfold/diagram SOURCES ${sources} PUBLIC sixfold_game)
sixfold_cold(${sources})
