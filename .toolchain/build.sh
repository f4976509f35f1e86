# The steps of a build. Each does nothing, quickly, when its inputs have not changed.

BUILD=$ROOT/build
# The programs that serving does not need.
TOOLS=(sixfold-load sixfold-bridge)

# True if STAMP exists and nothing under the PATHS is newer.
is_current() { # STAMP PATHS...
  [[ -e $1 && -z $(find "${@:2}" -name node_modules -prune -o -newer "$1" -print -quit) ]]
}

# A build folder remembers the toolchain and the checkout that configured it, and starts afresh if
# either has moved.
configure() { # FOLDER COMMAND...
  local stamp=$1/.configured wanted="$TOOLCHAIN $ROOT ${*:2}"
  [[ -e $1/build.ninja && -e $stamp && $(<"$stamp") == "$wanted" ]] && return
  quietly "${@:2}" --fresh -S "$ROOT" -B "$1"
  echo "$wanted" >"$stamp"
}

build_native() { # TARGETS...
  local nvcc cuda=()
  nvcc=$(provide_nvcc) || exit
  [[ -z $nvcc ]] ||
    cuda=(-DSIXFOLD_CUDA=ON "-DCMAKE_CUDA_COMPILER=$nvcc" "-DCMAKE_CUDA_HOST_COMPILER=$CXX")
  configure "$BUILD" cmake "${cuda[@]}"
  ninja -C "$BUILD" -j "$(nproc)" "$@" >&2
}

install_web_packages() {
  local stamp=$ROOT/web/node_modules/.installed
  if ! is_current "$stamp" "$ROOT/web/package-lock.json"; then
    step "Installing the npm packages"
    npm --prefix "$ROOT/web" ci --no-audit --no-fund >&2
    touch "$stamp"
  fi
  ln -sfn ../web/node_modules "$ROOT/tests/node_modules"
  ln -sfn ../web/node_modules "$ROOT/deploy/node_modules"
}

build_wasm() {
  step "Building the engine for the browser"
  [[ -e $EM_CACHE/sysroot/lib/wasm32-emscripten/libc++-noexcept.a ]] ||
    echo "    Emscripten first builds its own C and C++ libraries: about two minutes, once." >&2
  configure "$BUILD/wasm" emcmake cmake -DSIXFOLD_OPENINGS_SOURCE="$BUILD/packed_openings.cpp"
  ninja -C "$BUILD/wasm" -j "$(nproc)" >&2
}

build_web() {
  local stamp=$BUILD/.web-built
  [[ -e $BUILD/web/index.html ]] &&
    is_current "$stamp" "$ROOT/web" "$BUILD/wasm/bin" "$ROOT/server/ws/protocol.schema.json" &&
    return
  step "Building the web client"
  quietly npm --prefix "$ROOT/web" run build
  touch "$stamp"
}

build_product() { # FURTHER_TARGETS...
  mkdir -p "$BUILD"
  (
    # Two builds in one folder would damage each other.
    flock 9
    # First, since the built-in openings are made from one of the packages.
    install_web_packages
    step "Building the server and the command line"
    build_native sixfold sixfold-server sixfold_chess_openings "$@"
    build_wasm
    build_web
  ) 9>"$BUILD/.lock"
}
