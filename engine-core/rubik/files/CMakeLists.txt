set(sources history_note.cpp move_file.cpp solution_file.cpp state_file.cpp values.cpp)
sixfold_module(sixfold/rubik/files
  SOURCES ${sources}
  INTERNAL values.hpp
  PUBLIC sixfold_rubik
  PRIVATE sixfold_records)
sixfold_cold(${sources})
