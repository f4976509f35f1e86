sixfold_library(sixfold_base
  SOURCES error.cpp search.cpp text.cpp utf8.cpp
  INTERNAL random.hpp try.hpp)

if(SIXFOLD_CLI OR SIXFOLD_SERVER OR SIXFOLD_FUZZ)
  add_subdirectory(encoding)
  add_subdirectory(process)
endif()
