find_package(Threads REQUIRED)
sixfold_test(chess_tablebases
  SOURCES inventory_test.cpp probes_test.cpp
  LIBRARIES sixfold_chess_tablebases Threads::Threads ${CMAKE_DL_LIBS})
