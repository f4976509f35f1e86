sixfold_library(sixfold_records
  COLD fields.cpp game_file.cpp json.cpp rules_file.cpp
  INTERNAL fields.hpp json.hpp rules_json.hpp
  PUBLIC sixfold_game
  PRIVATE sixfold_json)
