sixfold_library(sixfold_rubik
  SOURCES cube.cpp history.cpp pieces.cpp replay.cpp scramble.cpp simplify.cpp
  COLD amounts.cpp facelets.cpp notation_reader.cpp notation_writer.cpp scanner.cpp timer_marks.cpp
       turns.cpp validation.cpp
  INTERNAL amounts.hpp scanner.hpp timer_marks.hpp
  PUBLIC sixfold_base)

if(SIXFOLD_RECORDS)
  add_subdirectory(files)
endif()
add_subdirectory(small)
add_subdirectory(five)
add_subdirectory(big)
add_subdirectory(solver)
