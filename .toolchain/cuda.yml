# nvcc and the static CUDA runtime, where the machine has none. They are under NVIDIA's licence.
channels:
- conda-forge
- nodefaults
dependencies:
- cuda-nvcc-impl=13.0.88
- cuda-cudart-static=13.0
