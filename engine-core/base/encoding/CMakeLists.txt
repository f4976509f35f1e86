find_package(ICU REQUIRED COMPONENTS uc i18n)

sixfold_library(sixfold_encoding
  SOURCES decoded_stream.cpp
  PUBLIC sixfold_base
  PRIVATE ICU::uc ICU::i18n)
