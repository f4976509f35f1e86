# Finds micromamba, or downloads a pinned release from its makers and checks its SHA-256.

MICROMAMBA_RELEASE=${SIXFOLD_MICROMAMBA_RELEASE:-https://github.com/mamba-org/micromamba-releases/releases/download/2.3.3-0}

download() { # URL FILE
  if command -v curl >/dev/null; then
    curl --fail --silent --show-error --location --connect-timeout 20 --retry 2 --output "$2" "$1"
  elif command -v wget >/dev/null; then
    wget --quiet --timeout=20 --tries=3 --output-document="$2" "$1"
  else
    echo "neither curl nor wget is installed" >&2
    return 1
  fi
}

micromamba_failed() { # CAUSE
  die "$1.
Install micromamba by hand, put it on PATH and start again. Its makers explain how at
https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html"
}

# Prints the path of a micromamba program, downloading one into CACHE if PATH has none.
find_micromamba() { # CACHE
  command -v micromamba && return
  local program=$1/micromamba url=$MICROMAMBA_RELEASE/micromamba-linux-64 published actual
  if [[ ! -x $program ]]; then
    step "Downloading micromamba"
    if ! download "$url" "$program.part" || ! download "$url.sha256" "$program.sha256"; then
      rm -f "$program.part" "$program.sha256"
      micromamba_failed "could not download $url"
    fi
    read -r published _ <"$program.sha256" || true
    read -r actual _ < <(sha256sum "$program.part")
    rm -f "$program.sha256"
    if [[ $actual != "$published" ]]; then
      rm -f "$program.part"
      micromamba_failed "the SHA-256 of $url is $actual, but the published one is $published"
    fi
    chmod +x "$program.part"
    mv "$program.part" "$program"
  fi
  echo "$program"
}
