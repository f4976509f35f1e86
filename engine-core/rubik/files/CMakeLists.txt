sixfold_library(sixfold_rubik_files
  COLD history_note.cpp move_file.cpp solution_file.cpp state_file.cpp values.cpp
  INTERNAL values.hpp
  PUBLIC sixfold_rubik
  PRIVATE sixfold_json sixfold_records)
