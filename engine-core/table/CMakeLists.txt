sixfold_library(sixfold_table
  PUBLIC sixfold_game sixfold_records sixfold_json)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
if(EMSCRIPTEN)
  sixfold_unit(sixfold_table table ${sources} OPTIMIZE -Oz)
else()
  sixfold_unit(sixfold_table table ${sources} OPTIMIZE ${SIXFOLD_HOT})
endif()
