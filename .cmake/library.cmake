# sixfold_unit(<target> <name> <sources>... [OPTIMIZE <flags>...])
#
# Adds sources as one translation unit (a unity build), so that their headers are parsed and their
# templates compiled once. Their private names must differ. CMake's own UNITY_BUILD cannot give each
# unit its own optimisation.
function(sixfold_unit target name)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "OPTIMIZE")
  set(sources ${arg_UNPARSED_ARGUMENTS})
  if(SIXFOLD_UNITY AND sources)
    set(includes "")
    foreach(source ${sources})
      cmake_path(ABSOLUTE_PATH source NORMALIZE)
      cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
      string(APPEND includes "#include \"${source}\"\n")
    endforeach()
    set(sources ${CMAKE_CURRENT_BINARY_DIR}/${name}.unit.cpp)
    file(CONFIGURE OUTPUT ${sources} CONTENT "@includes@" @ONLY)
  endif()
  target_sources(${target} PRIVATE ${sources})
  if(arg_OPTIMIZE AND sources)
    set_property(SOURCE ${sources} APPEND PROPERTY COMPILE_OPTIONS
                 "$<$<CONFIG:Release>:${arg_OPTIMIZE}>")
  endif()
endfunction()

# sixfold_library(<target> SOURCES ... COLD ... INTERNAL ... PUBLIC ... PRIVATE ...)
#
# A static library. COLD lists the sources that read, check or write text and are never on a hot
# path: optimised for size, they build in half the time and make the WebAssembly modules smaller.
# INTERNAL lists the headers that `cmake --install` leaves out.
function(sixfold_library target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;COLD;INTERNAL;PUBLIC;PRIVATE")
  add_library(${target} STATIC)
  sixfold_unit(${target} ${target} ${arg_SOURCES})
  sixfold_unit(${target} ${target}_cold ${arg_COLD} OPTIMIZE -Os)
  target_compile_features(${target} PUBLIC cxx_std_23)
  target_link_libraries(${target} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
  set_target_properties(${target} PROPERTIES SIXFOLD_INTERNAL "${arg_INTERNAL}")
endfunction()
