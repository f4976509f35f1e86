# The steps of a build. Each does nothing, quickly, when its inputs have not changed. Under
# `quietly` a failure ends no function by itself, hence each `|| return`.

BUILD=$ROOT/build
PROGRAMS=(sixfold-server sixfold sixfold-load sixfold-bridge)
# The browser's analysis and solver, which a first start does not wait for.
LATE_MODULES=(sixfold_engine sixfold_studio)

# True if STAMP exists and nothing under the PATHS is newer.
is_current() { # STAMP PATHS...
  [[ -e $1 && -z $(find "${@:2}" -name node_modules -prune -o -newer "$1" -print -quit) ]]
}

# A build folder remembers the toolchain and the checkout that configured it, and starts afresh if
# either has moved.
configure() { # FOLDER COMMAND...
  local stamp=$1/.configured wanted="$TOOLCHAIN $ROOT ${*:2}"
  [[ -e $1/build.ninja && -e $stamp && $(<"$stamp") == "$wanted" ]] && return
  rm -f "$stamp"
  quietly "${@:2}" --fresh -S "$ROOT" -B "$1" || return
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

# Two builds in one folder would damage each other.
locked() ( # COMMAND...
  mkdir -p "$BUILD"
  exec 9>"$BUILD/.lock"
  flock 9
  "$@"
)

# Serving needs only the packages that go into the client, and Vite.
install_web_packages() { # serving|all
  local stamps=$ROOT/web/node_modules/.installed options=()
  is_current "$stamps-$1" "$ROOT/web/package-lock.json" && return
  [[ $1 == all ]] || options=(--omit=dev)
  step "Installing the npm packages"
  npm --prefix "$ROOT/web" ci --no-audit --no-fund "${options[@]}" >&2
  touch "$stamps-serving" "$stamps-$1"
  ln -sfn ../web/node_modules "$ROOT/tests/node_modules"
  ln -sfn ../web/node_modules "$ROOT/deploy/node_modules"
}

build_wasm() { # TARGETS...
  configure "$BUILD/wasm" emcmake cmake -DSIXFOLD_OPENINGS_SOURCE="$BUILD/packed_openings.cpp" || return
  ninja -C "$BUILD/wasm" -j "$(nproc)" "$@" >&2
}

# Builds the browser's rules meanwhile. Their first build also makes Emscripten's own C and C++
# libraries, in steps that would each leave cores idle.
build_native_and_rules() { # TARGETS...
  quietly build_wasm sixfold_rules &
  local rules=$! failed=0
  (build_native sixfold_chess_openings "$@") &
  wait $! || failed=1
  wait $rules && [[ $failed == 0 ]]
}

# A running server may be watching the folder, so the client is built beside it and then moved in.
build_web() { # whole|provisional
  local stamp=$BUILD/.web-built next=$BUILD/web.next
  local sources=("$ROOT/web" "$BUILD/wasm/bin" "$ROOT"/engine-core/eval/{chess.nnue,cube.net})
  [[ -e $BUILD/web/index.html ]] && is_current "$stamp" "${sources[@]}" && return
  step "Building the web client"
  rm -f "$stamp"
  quietly npm --prefix "$ROOT/web" run build -- --outDir "$next" --mode "$1" || return
  rm -rf "$BUILD/web"
  mv "$next" "$BUILD/web"
  [[ $1 == provisional ]] || touch "$stamp"
}

build_product() { # TARGETS...
  # First, since the built-in openings are made from one of the packages.
  install_web_packages all
  step "Building the programs"
  build_native_and_rules "$@"
  step "Building the engine for the browser"
  build_wasm
  build_web whole
}

# Builds what the first page needs. If that leaves the client provisional, `finish_client` is due.
build_for_serving() {
  install_web_packages serving
  step "Building the server, and the rules for the browser"
  build_native_and_rules sixfold-server
  build_wasm sixfold_archive
  local module client=whole
  for module in "${LATE_MODULES[@]}"; do
    [[ -e $BUILD/wasm/bin/$module.wasm ]] || client=provisional
  done
  [[ $client == provisional ]] || build_wasm
  build_web $client
}

# Yields to the server, which takes up the whole client when it appears.
finish_client() {
  renice -n 10 $BASHPID >/dev/null
  quietly build_wasm
  build_web whole
  step "The browser's analysis and solver are ready"
}
