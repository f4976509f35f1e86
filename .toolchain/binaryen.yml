# Emscripten 4.0.9 needs a newer wasm-opt than the one its package pins, so it lives apart.
channels:
- conda-forge
- nodefaults
dependencies:
- binaryen=121
