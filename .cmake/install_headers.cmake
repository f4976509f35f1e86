# Part of `cmake --install`. In the tree an include's path is the file's path from the root, so it
# is rewritten here to stay the file's path once installed.
function(sixfold_install_headers destination headers)
  cmake_path(ABSOLUTE_PATH destination BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX})
  foreach(header ${headers})
    file(READ ${header} text)
    string(REGEX REPLACE "#include \"engine-core/game/(ai|records)/" "#include \"sixfold/\\1/" text
                         "${text}")
    string(REPLACE "#include \"engine-core/chess/pgn/" "#include \"sixfold/chess/" text "${text}")
    string(REPLACE "#include \"engine-core/" "#include \"sixfold/" text "${text}")
    cmake_path(GET header FILENAME name)
    file(WRITE $ENV{DESTDIR}${destination}/${name} "${text}")
    list(APPEND CMAKE_INSTALL_MANIFEST_FILES ${destination}/${name})
  endforeach()
  set(CMAKE_INSTALL_MANIFEST_FILES ${CMAKE_INSTALL_MANIFEST_FILES} PARENT_SCOPE)
endfunction()
