# Installs the pinned toolchain into the user's cache folder if it is missing, and puts it in the
# environment. Clones share it: each folder is named after the hash of the file that lists it.

source "$ROOT/.toolchain/micromamba.sh"

CACHE=${SIXFOLD_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/sixfold}

packages_folder() { # NAME FILE
  echo "$CACHE/$1-$(sha256sum <"$2" | cut -c1-12)"
}

# Prints the folder that holds the packages listed in FILE.
install_packages() { # NAME FILE
  local prefix micromamba
  prefix=$(packages_folder "$1" "$2")
  if [[ ! -e $prefix/.complete ]]; then
    (
      flock 9
      [[ -e $prefix/.complete ]] && exit
      micromamba=$(find_micromamba "$CACHE") || exit
      step "Installing the $1 packages into $prefix (once)"
      rm -rf "$prefix"
      "$micromamba" create --yes --root-prefix "$CACHE/mamba" --prefix "$prefix" --file "$2" >&2 ||
        die "could not install the packages in $2; they need the network and about 5 GB of disk"
      touch "$prefix/.complete"
    ) 9>"$CACHE/install.lock" || return
  fi
  echo "$prefix"
}

activate_toolchain() {
  [[ $(uname -sm) == "Linux x86_64" ]] || die "the toolchain needs Linux on x86-64, not $(uname -sm)"
  mkdir -p "$CACHE"
  TOOLCHAIN=$(install_packages toolchain "$ROOT/environment.yml") || exit
  EM_BINARYEN_ROOT=$(install_packages binaryen "$ROOT/.toolchain/binaryen.yml") || exit
  export TOOLCHAIN EM_BINARYEN_ROOT
  export PATH=$TOOLCHAIN/bin:$PATH
  export CC=x86_64-conda-linux-gnu-gcc CXX=x86_64-conda-linux-gnu-g++
  export CMAKE_PREFIX_PATH=$TOOLCHAIN CMAKE_GENERATOR=Ninja CMAKE_CXX_COMPILER_LAUNCHER=ccache
  export LDFLAGS="-Wl,-rpath,$TOOLCHAIN/lib -Wl,-rpath-link,$TOOLCHAIN/lib -L$TOOLCHAIN/lib"
  unset CFLAGS CXXFLAGS CPPFLAGS
  export CCACHE_DIR=$CACHE/ccache CCACHE_BASEDIR=$ROOT CCACHE_NOHASHDIR=1
  # What ccache needs in order to cache precompiled headers and their users.
  export CCACHE_SLOPPINESS=pch_defines,time_macros
  export EM_CACHE=$TOOLCHAIN-emscripten
}
