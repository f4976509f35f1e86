sixfold_module(sixfold/eval SOURCES simd.cpp PUBLIC sixfold_base)
include(${PROJECT_SOURCE_DIR}/.cmake/embed.cmake)
include(${PROJECT_SOURCE_DIR}/.cmake/simd.cmake)
sixfold_use_simd(sixfold_eval)
