find_package(Boost CONFIG REQUIRED COMPONENTS json)

sixfold_test(rubik
  SOURCES cube_test.cpp move_files_test.cpp notation_test.cpp state_file_test.cpp
          validation_test.cpp
  LIBRARIES sixfold_rubik_files Boost::json)
# One program, so that the large tables are built once.
sixfold_test(rubik_solver SOURCES depth_solver_test.cpp solver_test.cpp
             LIBRARIES sixfold_rubik_big sixfold_rubik_solver)
