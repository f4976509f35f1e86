sixfold_library(sixfold_cube_engine
  SOURCES attack_map.cpp baselines.cpp best_reply.cpp evaluator.cpp hand_terms.cpp inputs.cpp
          layer_turns.cpp max_n.cpp search.cpp search_context.cpp skill.cpp tactics.cpp
  COLD options.cpp
  PUBLIC sixfold_cube sixfold_eval)
# A fused multiply-add rounds differently, and a seed must give the same game on every machine.
target_compile_options(sixfold_cube_engine PRIVATE -ffp-contract=off -fno-math-errno)
