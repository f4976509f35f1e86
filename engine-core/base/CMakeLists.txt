sixfold_library(sixfold_base
  SOURCES error.cpp search.cpp text.cpp utf8.cpp
  INTERNAL csv.hpp random.hpp try.hpp)

if(SIXFOLD_CLI OR SIXFOLD_SERVER OR SIXFOLD_FUZZ)
  sixfold_library(sixfold_csv SOURCES csv.cpp PUBLIC sixfold_base)
  add_subdirectory(encoding)
  add_subdirectory(process)
endif()
