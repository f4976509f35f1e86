file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
sixfold_test(table SOURCES ${sources} LIBRARIES sixfold_table)
