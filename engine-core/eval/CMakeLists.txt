sixfold_library(sixfold_eval
  SOURCES chess_file.cpp chess_network.cpp cube_network.cpp network_file.cpp turn_batch.cpp turn_cycles.cpp
  PUBLIC sixfold_base)
include(${PROJECT_SOURCE_DIR}/.cmake/embed.cmake)
include(${PROJECT_SOURCE_DIR}/.cmake/simd.cmake)
sixfold_use_simd(sixfold_eval)
# The browser downloads each when it is needed: see wasm-client/networks.cpp.
if(NOT EMSCRIPTEN)
  target_sources(sixfold_eval PRIVATE chess_built_in.cpp)
  sixfold_embed(sixfold_eval sixfold::eval::chess_network_bytes chess.nnue)
  sixfold_embed(sixfold_eval sixfold::eval::cube_network_bytes cube.net)
endif()

# Highway has each of these include itself once for every instruction set, so they stay apart.
target_sources(sixfold_eval PRIVATE chess_simd.cpp cube_simd.cpp simd.cpp)

# The references stay truly scalar, unless they have to stand in for SIMD.
if(TARGET hwy::hwy)
  set(scalar OPTIMIZE -fno-tree-vectorize -fno-tree-slp-vectorize)
endif()
sixfold_unit(sixfold_eval scalar chess_scalar.cpp cube_scalar.cpp turn_scalar.cpp ${scalar})
