# The programs that packing a release and the tests of deploy/ need beside the toolchain.

deploy_environment() { install_packages deploy "$ROOT/.toolchain/deploy.yml"; }

# Prints the folder into which Debian's PACKAGES are unpacked. They are not installed, since that
# would need root and start their services.
unpack_debian_packages() { # NAME PACKAGES...
  local folder=$CACHE/debian-$1 package
  (
    flock 9
    [[ -e $folder ]] && exit
    command -v apt-get >/dev/null || exit
    step "Unpacking Debian's $1 into $folder (once)"
    [[ $EUID != 0 ]] || quietly apt-get update || exit
    rm -rf "$folder.part"
    mkdir "$folder.part" && cd "$folder.part" || exit
    for package in "${@:2}"; do
      # Releases differ in how they divide a program into packages.
      [[ -n $(apt-cache show "$package" 2>/dev/null) ]] || continue
      quietly apt-get download "$package" || exit
      dpkg-deb --extract "$package"_*.deb . && rm "$package"_*.deb || exit
    done
    [[ -d usr ]] && mv "$folder.part" "$folder"
  ) 9>"$CACHE/install.lock" || return
  echo "$folder"
}

# Prints the path of a program, which it first fetches if need be. Fails if there is none to be had.
deploy_tool() { # nginx|patchelf|prometheus|promtool
  local folder
  case $1 in
    nginx) folder=$(deploy_environment) && echo "$folder/sbin/nginx" ;;
    patchelf) folder=$(deploy_environment) && echo "$folder/bin/patchelf" ;;
    # conda-forge's Prometheus comes without promtool.
    prometheus | promtool)
      command -v "$1" && return
      folder=$(unpack_debian_packages prometheus prometheus promtool) && echo "$folder/usr/bin/$1"
      ;;
  esac
}

# Packs what is in build/, as it stands.
pack_release() { # OUTPUT_FOLDER
  PATCHELF=$(deploy_tool patchelf) || exit
  export PATCHELF
  node "$ROOT/.toolchain/package/main.ts" "$ROOT/build" "$1"
}
