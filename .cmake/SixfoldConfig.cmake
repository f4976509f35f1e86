# Gives Sixfold::game, Sixfold::ai and the libraries below them, which docs/programmers/library.md lists.
# With COMPONENTS records it also gives Sixfold::records and Sixfold::rubik_files, which need
# Boost.JSON.
include(${CMAKE_CURRENT_LIST_DIR}/SixfoldHighway.cmake OPTIONAL)
include(${CMAKE_CURRENT_LIST_DIR}/SixfoldRules.cmake)

if("records" IN_LIST Sixfold_FIND_COMPONENTS AND EXISTS ${CMAKE_CURRENT_LIST_DIR}/SixfoldRecords.cmake)
  find_package(Boost CONFIG QUIET COMPONENTS json)
  if(TARGET Boost::json)
    include(${CMAKE_CURRENT_LIST_DIR}/SixfoldRecords.cmake)
  endif()
endif()

foreach(sixfold_component IN LISTS Sixfold_FIND_COMPONENTS)
  if(TARGET Sixfold::${sixfold_component})
    set(Sixfold_${sixfold_component}_FOUND TRUE)
  elseif(Sixfold_FIND_REQUIRED_${sixfold_component})
    set(Sixfold_FOUND FALSE)
    set(Sixfold_NOT_FOUND_MESSAGE "There is no component '${sixfold_component}'. docs/programmers/library.md \
lists them; records needs a Sixfold that was built with it, and Boost.JSON.")
  endif()
endforeach()
