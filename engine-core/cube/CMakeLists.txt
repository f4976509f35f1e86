add_library(sixfold_cube INTERFACE)
