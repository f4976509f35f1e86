# `./run test`: builds and runs every suite, and closes with one count of them all.

RESULTS=$BUILD/test-results

has_chromium() {
  command -v "${SIXFOLD_CHROMIUM:-chromium}" >/dev/null ||
    { [[ -z ${SIXFOLD_CHROMIUM:-} ]] && command -v chromium-browser >/dev/null; }
}

has_fathom() { [[ $(PATH=$PATH:/sbin ldconfig -p 2>/dev/null) == *libfathom.so.1* ]]; }

# Installs what the toolchain cannot hold, if this is Debian or its kin and we are root.
install_as_root() { # NAME PACKAGES...
  [[ $EUID == 0 ]] && command -v apt-get >/dev/null || return 0
  step "Installing $1"
  quietly apt-get update && DEBIAN_FRONTEND=noninteractive quietly apt-get install --yes "${@:2}"
}

provide_chromium() {
  has_chromium && return
  [[ -n ${SIXFOLD_CHROMIUM:-} ]] || install_as_root Chromium chromium
  has_chromium
}

has_firefox() { command -v firefox-esr >/dev/null || command -v firefox >/dev/null; }

# Without them the short runs in Firefox and WebKit are skipped by name, and under CI=true they fail.
provide_other_browsers() {
  local prefix
  command -v Xvfb >/dev/null || install_as_root Xvfb xvfb || true
  command -v WebKitWebDriver >/dev/null || install_as_root WebKit webkit2gtk-driver || true
  has_firefox || install_as_root Firefox firefox-esr || true
  has_firefox && [[ -z ${SIXFOLD_GECKODRIVER:-} ]] || return 0
  prefix=$(install_packages geckodriver "$ROOT/.toolchain/geckodriver.yml") || exit
  export SIXFOLD_GECKODRIVER=$prefix/bin/geckodriver
}

# Without it the tests of probing are skipped by name, and under CI=true they fail.
provide_fathom() {
  has_fathom || install_as_root Fathom libfathom-dev || true
}

provide_python_chess() {
  [[ -z ${SIXFOLD_PYTHON:-} ]] || return 0
  local prefix
  prefix=$(install_packages python-chess "$ROOT/.toolchain/python-chess.yml") || exit
  export SIXFOLD_PYTHON=$prefix/bin/python
}

# The chess network's teacher. Its tests are skipped by name unless Debian's package is version 15.1.
provide_stockfish() {
  local folder
  folder=$(unpack_debian_packages stockfish stockfish) || return 0
  export SIXFOLD_STOCKFISH=$folder/usr/games/stockfish
}

# PyTorch is large, so the cube trainer's tests are skipped by name unless it is there already, or in CI.
provide_training_python() {
  [[ ${CI:-} == true ]] || has_training_environment || return 0
  SIXFOLD_TRAINING_PYTHON=$(training_environment)/bin/python || exit
  export SIXFOLD_TRAINING_PYTHON
}

# Runs a suite. One that fails without naming a failed test, as by a crash, counts as one.
run_suite() { # NAME COMMAND...
  step "Testing: $1"
  "${@:2}" || echo "$1" >>"$RESULTS/failed-suites.txt"
}

run_playwright() { # FILTER...
  if provide_chromium; then
    run_suite playwright npm --prefix "$ROOT/web" run --silent test:browser -- "$@"
  else
    local verdict=skipped
    [[ ${CI:-} == true ]] && verdict=failed
    echo "$verdict the browser tests: install Chromium (Debian's package is chromium)," \
      "or name its program in SIXFOLD_CHROMIUM" >"$RESULTS/playwright.txt"
  fi
}

run_test() { # PART_OF_PATH
  local files suites=()
  files=$(cd "$ROOT" && find tests -type f -path "*$1*")
  grep -q '_test\.cpp$' <<<"$files" && suites+=(doctest)
  grep -q '\.test\.ts$' <<<"$files" && suites+=(vitest)
  grep -q '^tests/browser/.*\.spec\.ts$' <<<"$files" && suites+=(playwright)
  [[ ${#suites[@]} -gt 0 ]] || die "no test has \"$1\" in its path"

  locked build_product all
  rm -rf "$RESULTS"
  mkdir -p "$RESULTS"
  provide_fathom
  provide_other_browsers
  provide_python_chess
  provide_stockfish
  provide_training_python

  local suite
  for suite in "${suites[@]}"; do
    case $suite in
      doctest)
        SIXFOLD_TEST_RESULTS=$RESULTS/doctest.txt run_suite doctest ctest --test-dir "$BUILD" \
          --parallel "$(nproc)" --output-on-failure --no-label-summary ${1:+--label-regex "$1"}
        ;;
      vitest) run_suite vitest npm --prefix "$ROOT/web" run --silent test:unit -- ${1:+"$1"} ;;
      playwright) run_playwright ${1:+"$1"} ;;
    esac
  done
  node "$ROOT/.toolchain/tally.ts" "$RESULTS" "${suites[@]}"
}
