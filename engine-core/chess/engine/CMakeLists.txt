sixfold_library(sixfold_chess_engine
  SOURCES candidates.cpp classical.cpp deepening.cpp endings.cpp engine.cpp exchange.cpp glance.cpp
          large_leads.cpp mate_prover.cpp move_picker.cpp network_stack.cpp path.cpp pruning.cpp
          quiescence.cpp root.cpp skill.cpp table.cpp time_plan.cpp tree.cpp
  INTERNAL candidates.hpp deepening.hpp distance.hpp endings.hpp experience.hpp large_leads.hpp
           mate_prover.hpp move_picker.hpp root.hpp skill.hpp table.hpp time_plan.hpp tree.hpp
           tuning.hpp
  PUBLIC sixfold_chess sixfold_chess_openings sixfold_chess_tablebases sixfold_eval)
if(NOT EMSCRIPTEN)
  target_sources(sixfold_chess_engine PRIVATE footprint.cpp)
  target_link_libraries(sixfold_chess_engine PRIVATE -pthread)
endif()
