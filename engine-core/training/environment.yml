# Training and the checks of its Python. Nothing else needs these packages.
channels:
- conda-forge
- nodefaults
dependencies:
- chess=1.11.2
- mypy=1.20.0
- numpy=2.5.4
- python=3.12.15
# The installer takes the CUDA build on a machine with NVIDIA's driver.
- pytorch=2.13.0
- ruff=0.16.9
