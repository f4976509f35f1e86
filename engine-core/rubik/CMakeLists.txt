set(cold facelets.cpp notation_reader.cpp notation_writer.cpp scanner.cpp validation.cpp)
sixfold_module(sixfold/rubik
  SOURCES cube.cpp history.cpp pieces.cpp replay.cpp scramble.cpp sha256.cpp simplify.cpp ${cold}
  INTERNAL scanner.hpp sha256.hpp
  PUBLIC sixfold_base)
sixfold_cold(${cold})

if(SIXFOLD_RECORDS)
  add_subdirectory(files)
endif()
add_subdirectory(small)
add_subdirectory(big)
add_subdirectory(solver)
