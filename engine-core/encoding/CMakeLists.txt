find_package(ICU REQUIRED COMPONENTS uc i18n)

sixfold_module(sixfold/encoding
  SOURCES decoded_stream.cpp detection.cpp
  PUBLIC sixfold_base
  PRIVATE ICU::uc ICU::i18n)
