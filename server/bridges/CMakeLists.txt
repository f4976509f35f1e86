file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
list(FILTER sources EXCLUDE REGEX "^(app/|bot/|tcp/endpoint)")

# The modes in which a person plays on a site. They do not link the engine, so cannot use it.
sixfold_library(sixfold_bridges
  PUBLIC sixfold_outgoing sixfold_chess sixfold_json sixfold_records)
sixfold_unit(sixfold_bridges bridges ${sources} OPTIMIZE -O0)

add_executable(sixfold-bridge)
file(GLOB sources CONFIGURE_DEPENDS app/*.cpp bot/*.cpp tcp/endpoint.cpp)
sixfold_unit(sixfold-bridge app ${sources} OPTIMIZE -O0)
target_link_libraries(sixfold-bridge PRIVATE sixfold_bridges sixfold_chess_engine)
target_compile_definitions(sixfold-bridge PRIVATE SIXFOLD_VERSION="${PROJECT_VERSION}")
