# The formatter and the linter. From release 22, clang-tidy skips the libraries' headers, which took
# most of its time. They have a folder of their own because Emscripten needs an older Clang.
channels:
- conda-forge
- nodefaults
dependencies:
- clang-tools=22.1.0
- clang-22=22.1.0
