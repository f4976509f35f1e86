# `./run lint` and `./run format`. In a lint every check runs, and any finding fails the whole.

tracked() { git -C "$ROOT" ls-files --cached --others --exclude-standard -- "$@"; }
tracked_cpp() { tracked '*.cpp' '*.hpp' '*.h' '*.cu' '*.cuh'; }

provide_linters() {
  cd "$ROOT"
  CLANG_TOOLS=$(install_packages clang-tools "$ROOT/.toolchain/clang-tools.yml") || exit
  PYTHON_TOOLS=$(training_environment)/bin || exit
}

run_format() {
  provide_linters
  locked install_web_packages all
  tracked_cpp | xargs "$CLANG_TOOLS/bin/clang-format" -i
  tracked '*.py' | xargs "$PYTHON_TOOLS/ruff" format
  npm --prefix web run --silent format
}

run_lint() {
  local failed=0
  locked build_product all
  provide_linters

  step "clang-format"
  tracked_cpp | xargs "$CLANG_TOOLS/bin/clang-format" --dry-run --Werror || failed=1
  step "Includes"
  tracked_cpp | node .toolchain/includes.ts || failed=1
  step "Biome"
  npm --prefix web run --silent lint || failed=1
  step "The oldest browsers"
  npm --prefix web run --silent lint:browsers || failed=1
  step "tsc"
  npm --prefix web run --silent typecheck || failed=1
  step "ruff and mypy"
  tracked '*.py' | xargs "$PYTHON_TOOLS/ruff" format --check || failed=1
  tracked '*.py' | xargs "$PYTHON_TOOLS/ruff" check || failed=1
  tracked '*.py' ':!tests' | xargs "$PYTHON_TOOLS/mypy" --strict --cache-dir "$CACHE/mypy" ||
    failed=1
  step "clang-tidy"
  tracked '*.cpp' '*.cu' | PATH=$CLANG_TOOLS/bin:$PATH \
    node .toolchain/tidy.ts "$CLANG_TOOLS-clean" "$BUILD" "$BUILD/wasm" || failed=1

  [[ $failed == 0 ]] || die "the checks above found faults"
}
