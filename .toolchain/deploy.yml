# patchelf packs a release, and the tests put Nginx in front of the server.
channels:
- conda-forge
- nodefaults
dependencies:
- nginx=1.31.1
- patchelf=0.19.2
