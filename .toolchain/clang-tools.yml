# From release 22, clang-tidy skips the libraries' headers, which took most of its time. It has a
# folder of its own because Emscripten needs an older Clang.
channels:
- conda-forge
- nodefaults
dependencies:
- clang-tools=22.1.0
- clang-22=22.1.0
