find_package(CLI11 CONFIG REQUIRED)

sixfold_library(sixfold_training
  SOURCES chess_sample.cpp chess_self_play.cpp
  PUBLIC sixfold_chess)

add_executable(sixfold-chess-data chess_data.cpp)
target_link_libraries(sixfold-chess-data
  PRIVATE sixfold_training sixfold_chess_engine sixfold_uci CLI11::CLI11)
target_compile_options(sixfold-chess-data PRIVATE -O0)

add_executable(sixfold-chess-scores chess_scores.cpp)
target_link_libraries(sixfold-chess-scores PRIVATE sixfold_training sixfold_chess_engine)

sixfold_library(sixfold_cube_training
  SOURCES cube_games.cpp cube_gate.cpp cube_self_play.cpp
  PUBLIC sixfold_cube_engine sixfold_gpu)

add_executable(sixfold-cube-data cube_data.cpp)
target_link_libraries(sixfold-cube-data PRIVATE sixfold_cube_training)
add_dependencies(sixfold-cube-data sixfold_device_modules)

add_executable(sixfold-puzzle-data puzzle_data.cpp puzzle_games.cpp)
target_link_libraries(sixfold-puzzle-data PRIVATE sixfold_puzzle sixfold_uci CLI11::CLI11)
target_compile_options(sixfold-puzzle-data PRIVATE -O0)
