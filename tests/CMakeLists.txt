find_package(doctest REQUIRED)

add_subdirectory(support)

# sixfold_test(<name> SOURCES ... LIBRARIES ...): one doctest program, run by CTest.
# Tests compile without optimisation, since building them takes far longer than running them.
function(sixfold_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(${name}_test)
  sixfold_unit(${name}_test ${name}_test ${arg_SOURCES})
  target_link_libraries(${name}_test PRIVATE tests_support ${arg_LIBRARIES})
  target_compile_options(${name}_test PRIVATE -O0)
  set_target_properties(${name}_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY
                                                ${PROJECT_BINARY_DIR}/tests/bin)
  add_test(NAME ${name} COMMAND ${name}_test)
  # Its labels are its files' paths, by which `./run test PATH` picks it.
  set(paths "")
  foreach(source ${arg_SOURCES})
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
    list(APPEND paths ${source})
  endforeach()
  set_tests_properties(${name} PROPERTIES TIMEOUT 600 LABELS "${paths}")
endfunction()

add_subdirectory(engine-core)
add_subdirectory(fuzz)
add_subdirectory(gpu)
add_subdirectory(library)
if(SIXFOLD_SERVER)
  add_subdirectory(server)
endif()
