# `cmake --install`: the rules and engines as static libraries, their headers and a package config.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Sixfold)

# Installs each library sixfold_<name> as Sixfold::<name>, listed in the file <export>.cmake. Its
# headers go into the folder that its name spells: those of chess_engine into sixfold/chess/engine.
function(sixfold_install export)
  foreach(name ${ARGN})
    set(target sixfold_${name})
    set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
    install(TARGETS ${target} EXPORT ${export} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})

    get_target_property(folder ${target} SOURCE_DIR)
    get_target_property(internal ${target} SIXFOLD_INTERNAL)
    file(GLOB headers CONFIGURE_DEPENDS RELATIVE ${folder} ${folder}/*.hpp ${folder}/pgn/*.hpp)
    list(REMOVE_ITEM headers "" ${internal})
    list(TRANSFORM headers PREPEND ${folder}/)
    string(REPLACE "_" "/" path ${target})
    install(CODE "sixfold_install_headers(\"${CMAKE_INSTALL_INCLUDEDIR}/${path}\" \"${headers}\")")
  endforeach()
  install(EXPORT ${export} NAMESPACE Sixfold:: DESTINATION ${package_folder})
endfunction()

install(SCRIPT ${CMAKE_CURRENT_LIST_DIR}/install_headers.cmake)
sixfold_install(SixfoldRules base eval chess cube game
                chess_openings chess_tablebases chess_engine cube_hand cube_mcts cube_engine ai
                rubik rubik_small rubik_five rubik_big rubik_solver)
# Apart from the rest, so that only a program that asks for it needs Boost.
if(SIXFOLD_RECORDS)
  install(TARGETS sixfold_json EXPORT SixfoldRecords)
  sixfold_install(SixfoldRecords records rubik_files)
endif()

write_basic_package_version_file(SixfoldConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${CMAKE_CURRENT_LIST_DIR}/SixfoldConfig.cmake
              ${CMAKE_CURRENT_BINARY_DIR}/SixfoldConfigVersion.cmake
        DESTINATION ${package_folder})
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE TYPE DOC)
