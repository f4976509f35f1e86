# Finding nvcc, which is optional: without it there is no CUDA module, and the farm uses the CPU.

# CUDACXX names one, and SIXFOLD_CUDA=off hides all.
find_nvcc() {
  [[ ${SIXFOLD_CUDA:-} != off ]] || return 1
  [[ -z ${CUDACXX:-} ]] || { echo "$CUDACXX"; return; }
  PATH=$PATH:/usr/local/cuda/bin command -v nvcc
}

# Prints an nvcc that accepts the toolchain's compiler, or nothing. CI must compile the kernels, so
# there it installs one if it has to, as it does anywhere with SIXFOLD_CUDA=install.
provide_nvcc() {
  local nvcc release prefix
  [[ ${SIXFOLD_CUDA:-} != off ]] || return 0
  if [[ ${SIXFOLD_CUDA:-} != install ]] && nvcc=$(find_nvcc); then
    release=$("$nvcc" --version | sed -n 's/.*release \([0-9]*\)\..*/\1/p')
    if [[ ${release:-0} -ge 13 ]]; then
      echo "$nvcc"
      return
    fi
    echo "    $nvcc is older than CUDA 13, so it is not used. SIXFOLD_CUDA=install gets a newer one." >&2
  fi
  [[ ${CI:-} == true || ${SIXFOLD_CUDA:-} == install ]] || return 0
  prefix=$(install_packages cuda "$ROOT/.toolchain/cuda.yml") || return
  echo "$prefix/bin/nvcc"
}
