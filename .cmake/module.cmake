# sixfold_module(<include path> SOURCES ... INTERNAL ... PUBLIC ... PRIVATE ...)
#
# Makes the current folder a library. `sixfold/chess` gives the target `sixfold_chess`, whose
# headers are included as "sixfold/chess/position.hpp". Each module's include folder holds a link
# to that module alone, so including a module that is not a declared dependency does not build.
# INTERNAL lists the headers that `cmake --install` leaves out.
function(sixfold_module path)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;INTERNAL;PUBLIC;PRIVATE")
  string(REPLACE "/" "_" target ${path})
  set(root ${PROJECT_BINARY_DIR}/include/${target})
  cmake_path(GET path PARENT_PATH parent)
  file(MAKE_DIRECTORY ${root}/${parent})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${root}/${path} SYMBOLIC)

  add_library(${target} STATIC ${arg_SOURCES})
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${root}>)
  target_compile_features(${target} PUBLIC cxx_std_23)
  target_link_libraries(${target} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
  set_target_properties(${target} PROPERTIES SIXFOLD_INTERNAL "${arg_INTERNAL}")
endfunction()

# sixfold_cold(<source>...): marks sources that read, check or write text and are never on a hot
# path. Optimised for size, they build in half the time and make the WebAssembly module smaller.
function(sixfold_cold)
  set_property(SOURCE ${ARGN} APPEND PROPERTY COMPILE_OPTIONS $<$<CONFIG:Release>:-Os>)
endfunction()
