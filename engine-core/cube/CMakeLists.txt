sixfold_module(sixfold/cube
  SOURCES board.cpp geometry.cpp king_safety.cpp layout.cpp legality.cpp lineup.cpp movegen.cpp
          notation.cpp perft.cpp position.cpp problems.cpp profile.cpp retreat.cpp setup.cpp
          standing.cpp tables.cpp
  INTERNAL move_sinks.hpp
  PUBLIC sixfold_base)
sixfold_cold(layout.cpp legality.cpp lineup.cpp notation.cpp problems.cpp profile.cpp setup.cpp)

add_subdirectory(engine)
