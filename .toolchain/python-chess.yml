# The client with which the tests try `sixfold uci`.
channels:
- conda-forge
- nodefaults
dependencies:
- python=3.12.15
- chess=1.11.2
