add_library(sixfold_chess INTERFACE)
