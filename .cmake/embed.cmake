# sixfold_embed(<target> <function> <file>)
#
# Compiles a binary file into the target, as `std::span<const unsigned char> <function>()`. The
# function's name has a namespace, and the bytes are aligned to 64. They are written as one
# string literal, which any compiler reads far faster than a list of numbers.
if(CMAKE_SCRIPT_MODE_FILE)
  file(READ ${INPUT} bytes HEX)
  string(REGEX REPLACE ".." "\\\\x\\0" bytes "${bytes}")
  string(REGEX MATCH "^(.*)::(.*)$" matched ${FUNCTION})
  file(WRITE ${OUTPUT} "#include <span>
namespace ${CMAKE_MATCH_1} {
std::span<const unsigned char> ${CMAKE_MATCH_2}() {
  alignas(64) static const unsigned char bytes[] = \"${bytes}\";
  return {bytes, sizeof bytes - 1};
}
}
")
  return()
endif()

function(sixfold_embed target function file)
  cmake_path(ABSOLUTE_PATH file)
  cmake_path(GET file FILENAME name)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
  add_custom_command(OUTPUT ${source} DEPENDS ${file} ${CMAKE_CURRENT_FUNCTION_LIST_FILE} VERBATIM
    COMMAND ${CMAKE_COMMAND} -DINPUT=${file} -DOUTPUT=${source} -DFUNCTION=${function}
            -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE})
  target_sources(${target} PRIVATE ${source})
  set_property(SOURCE ${source} APPEND PROPERTY COMPILE_OPTIONS -Wno-overlength-strings)
endfunction()
