sixfold_test(library SOURCES install_test.cpp)
add_dependencies(library_test sixfold_rubik_files sixfold_rubik_solver)
if(SIXFOLD_SANITIZE)
  set(flags -fsanitize=${SIXFOLD_SANITIZE})
endif()
target_compile_definitions(library_test PRIVATE
  SIXFOLD_CMAKE="${CMAKE_COMMAND}"
  SIXFOLD_BINARY_DIR="${PROJECT_BINARY_DIR}"
  SIXFOLD_COMPILER="${CMAKE_CXX_COMPILER}"
  SIXFOLD_FLAGS="${flags}")
