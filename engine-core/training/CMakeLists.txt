find_package(CLI11 CONFIG REQUIRED)

sixfold_library(sixfold_training
  SOURCES chess_data_set.cpp chess_gradient.cpp chess_learner.cpp chess_sample.cpp
          chess_self_play.cpp stockfish_network.cpp
  PUBLIC sixfold_chess_engine)
# Loops with square roots and rounding are vectorised only if they need not report errors.
target_compile_options(sixfold_training PRIVATE -fno-math-errno -fno-trapping-math)

add_executable(sixfold-chess-data chess_data.cpp)
target_link_libraries(sixfold-chess-data PRIVATE sixfold_training CLI11::CLI11)
target_compile_options(sixfold-chess-data PRIVATE -O0)

add_executable(sixfold-chess-train chess_train.cpp)
target_link_libraries(sixfold-chess-train PRIVATE sixfold_training CLI11::CLI11)
target_compile_options(sixfold-chess-train PRIVATE -Og)

sixfold_library(sixfold_cube_training
  SOURCES cube_games.cpp cube_gate.cpp cube_self_play.cpp
  PUBLIC sixfold_cube_engine sixfold_gpu)

add_executable(sixfold-cube-data cube_data.cpp)
target_link_libraries(sixfold-cube-data PRIVATE sixfold_cube_training)
add_dependencies(sixfold-cube-data sixfold_device_modules)

add_executable(sixfold-puzzle-data puzzle_data.cpp puzzle_games.cpp)
target_link_libraries(sixfold-puzzle-data PRIVATE sixfold_puzzle sixfold_uci CLI11::CLI11)
target_compile_options(sixfold-puzzle-data PRIVATE -O0)
