sixfold_module(sixfold/chess/tablebases
  SOURCES fathom.cpp inventory.cpp material.cpp probes.cpp shared_library.cpp table_check.cpp
          table_part.cpp tablebases.cpp
  INTERNAL fathom.hpp shared_library.hpp table_check.hpp table_part.hpp table_reader.hpp
  PUBLIC sixfold_chess
  PRIVATE ${CMAKE_DL_LIBS})
sixfold_cold(inventory.cpp material.cpp shared_library.cpp table_check.cpp tablebases.cpp)
