sixfold_library(sixfold_chess_engine
  SOURCES accumulator_stack.cpp candidates.cpp classical.cpp endgame.cpp engine.cpp
          iterative_deepening.cpp learning.cpp mate_prover.cpp move_picker.cpp network_evaluation.cpp pruning.cpp
          quiescence.cpp root.cpp search.cpp see.cpp shallow_search.cpp skill.cpp time_manager.cpp
          transposition_table.cpp win_rate.cpp worker.cpp
  INTERNAL candidates.hpp distance.hpp endgame.hpp histories.hpp iterative_deepening.hpp
           mate_prover.hpp move_picker.hpp network_evaluation.hpp root.hpp skill.hpp
           threats.hpp time_manager.hpp transposition_table.hpp tuning.hpp worker.hpp
  PUBLIC sixfold_chess sixfold_chess_openings sixfold_chess_tablebases sixfold_eval)
if(NOT EMSCRIPTEN)
  target_sources(sixfold_chess_engine PRIVATE footprint.cpp)
  target_link_libraries(sixfold_chess_engine PRIVATE -pthread)
endif()
