sixfold_module(sixfold/eval SOURCES simd.cpp PUBLIC sixfold_base)
include(${PROJECT_SOURCE_DIR}/.cmake/embed.cmake)
include(${PROJECT_SOURCE_DIR}/.cmake/simd.cmake)
sixfold_use_simd(sixfold_eval)

target_sources(sixfold_eval PRIVATE chess_network.cpp chess_scalar.cpp chess_simd.cpp)
sixfold_embed(sixfold_eval sixfold::eval::chess_network_bytes chess.nnue)

target_sources(sixfold_eval PRIVATE cube_network.cpp cube_scalar.cpp cube_simd.cpp)
sixfold_embed(sixfold_eval sixfold::eval::cube_network_bytes cube.net)

target_sources(sixfold_eval PRIVATE turn_batch.cpp turn_cycles.cpp turn_scalar.cpp)

# The references stay truly scalar, unless they have to stand in for SIMD.
if(TARGET hwy::hwy)
  set_property(SOURCE chess_scalar.cpp cube_scalar.cpp turn_scalar.cpp APPEND PROPERTY
               COMPILE_OPTIONS -fno-tree-vectorize -fno-tree-slp-vectorize)
endif()
