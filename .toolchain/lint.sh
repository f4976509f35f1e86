# `./run lint`: every check runs, and any finding fails the whole.

tracked() { git -C "$ROOT" ls-files --cached --others --exclude-standard -- "$@"; }

# The rules of design that include folders cannot enforce, since these libraries share one.
check_confined() { # PATTERN FOLDER...
  local strays folders=("${@:2}")
  strays=$(tracked '*.cpp' '*.hpp' "${folders[@]/#/:!}" | xargs grep -l "$1") || true
  [[ -z $strays ]] || { echo "only ${folders[*]} may include $1, not: $strays" >&2; return 1; }
}

run_lint() {
  local failed=0 python tidy
  cd "$ROOT"
  build_product
  build_native

  step "clang-format"
  tracked '*.cpp' '*.hpp' '*.h' '*.cu' '*.cuh' | xargs clang-format --dry-run --Werror || failed=1
  check_confined '<boost/beast' server/net loadtest || failed=1
  check_confined '<pqxx/' server/store || failed=1
  step "Biome"
  npm --prefix web run --silent lint || failed=1
  step "The oldest browsers"
  npm --prefix web run --silent lint:browsers || failed=1
  step "tsc"
  npm --prefix web run --silent typecheck || failed=1
  step "ruff and mypy"
  python=$(training_environment)/bin || exit
  tracked '*.py' | xargs "$python/ruff" format --check || failed=1
  tracked '*.py' | xargs "$python/ruff" check || failed=1
  tracked '*.py' ':!tests' | xargs "$python/mypy" --strict --cache-dir "$CACHE/mypy" || failed=1
  step "clang-tidy"
  tidy=$(install_packages clang-tidy "$ROOT/.toolchain/clang-tidy.yml") || exit
  tracked '*.cpp' '*.cu' |
    PATH=$tidy/bin:$PATH node .toolchain/tidy.ts "$tidy-clean" "$BUILD" "$BUILD/wasm" || failed=1

  [[ $failed == 0 ]] || die "the checks above found faults"
}
