add_library(fuzz_targets OBJECT chess_targets.cpp cube_targets.cpp file_targets.cpp)
target_link_libraries(fuzz_targets PUBLIC sixfold_records)

if(SIXFOLD_FUZZ)
  # A program for each folder of seeds.
  file(GLOB names RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/seeds CONFIGURE_DEPENDS seeds/*)
  foreach(name ${names})
    add_executable(fuzz_${name} entry.cpp)
    target_compile_definitions(fuzz_${name} PRIVATE SIXFOLD_FUZZ_TARGET=${name})
    target_link_libraries(fuzz_${name} PRIVATE fuzz_targets)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  endforeach()
else()
  target_compile_options(fuzz_targets PRIVATE -O0)
  # The entry point is compiled here too, so that it is linted and cannot rot.
  sixfold_test(fuzz SOURCES entry.cpp replay_test.cpp LIBRARIES fuzz_targets)
  target_compile_definitions(fuzz_test PRIVATE SIXFOLD_FUZZ_TARGET=fen)
endif()
