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

# Never built: it puts the example, which includes the installed paths, before the linter.
set(installed ${CMAKE_CURRENT_BINARY_DIR}/include)
file(MAKE_DIRECTORY ${installed}/sixfold)
foreach(folder base game game/ai)
  cmake_path(GET folder FILENAME name)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/engine-core/${folder} ${installed}/sixfold/${name} SYMBOLIC)
endforeach()
add_library(example OBJECT EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/engine-core/example/example.cpp)
target_include_directories(example PRIVATE ${installed})
