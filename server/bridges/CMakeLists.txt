# The program sixfold-bridge.
