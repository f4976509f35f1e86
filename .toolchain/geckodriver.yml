# What the tests drive Firefox through.
channels:
- conda-forge
- nodefaults
dependencies:
- geckodriver=0.37.1
