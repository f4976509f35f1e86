sixfold_library(sixfold_chess_tablebases
  SOURCES fathom.cpp probes.cpp table_part.cpp
  COLD inventory.cpp material.cpp shared_library.cpp table_check.cpp tablebases.cpp
  INTERNAL fathom.hpp shared_library.hpp table_check.hpp table_part.hpp table_reader.hpp
  PUBLIC sixfold_chess
  PRIVATE ${CMAKE_DL_LIBS})
