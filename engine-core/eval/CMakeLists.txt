sixfold_module(sixfold/eval SOURCES simd.cpp PUBLIC sixfold_base)
include(${PROJECT_SOURCE_DIR}/.cmake/embed.cmake)
include(${PROJECT_SOURCE_DIR}/.cmake/simd.cmake)
sixfold_use_simd(sixfold_eval)

target_sources(sixfold_eval PRIVATE chess_network.cpp chess_scalar.cpp chess_simd.cpp)
sixfold_embed(sixfold_eval sixfold::eval::chess_network_bytes chess.nnue)

target_sources(sixfold_eval PRIVATE cube_network.cpp cube_scalar.cpp cube_simd.cpp)
sixfold_embed(sixfold_eval sixfold::eval::cube_network_bytes cube.net)
