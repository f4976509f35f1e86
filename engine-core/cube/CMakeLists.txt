sixfold_library(sixfold_cube
  SOURCES board.cpp geometry.cpp king_safety.cpp movegen.cpp perft.cpp position.cpp retreat.cpp
          standing.cpp tables.cpp
  COLD layout.cpp legality.cpp lineup.cpp notation.cpp problems.cpp profile.cpp setup.cpp
  INTERNAL move_sinks.hpp
  PUBLIC sixfold_base)

add_subdirectory(engine)
