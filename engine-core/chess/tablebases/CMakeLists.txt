sixfold_module(sixfold/chess/tablebases
  SOURCES fathom.cpp inventory.cpp material.cpp probes.cpp shared_library.cpp table_check.cpp
          tablebases.cpp
  INTERNAL fathom.hpp shared_library.hpp table_check.hpp
  PUBLIC sixfold_chess
  PRIVATE ${CMAKE_DL_LIBS})
sixfold_cold(inventory.cpp material.cpp shared_library.cpp tablebases.cpp)
