# shellcheck shell=bash
# Installing and building, for `run` and `.ci/run`. They set $root. Nothing here writes to standard output.
: "${root:?}"

# install_packages LIST...: installs what is missing from tools/packages/LIST.txt.
install_packages() {
  local list wanted=() missing=() package
  for list in "$@"; do
    while read -r package; do wanted+=("$package"); done < <(grep -v '^#' "$root/tools/packages/$list.txt")
  done
  if ! command -v apt-get >/dev/null; then
    [[ -e $root/build/build.ninja ]] || echo "run: install your system's versions of these first: ${wanted[*]}" >&2
    return
  fi
  local installed
  installed=$(dpkg-query -W -f='${db:Status-Status} ${Package}\n')
  for package in "${wanted[@]}"; do
    [[ $'\n'$installed$'\n' == *$'\n'"installed $package"$'\n'* ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get)
  ((EUID == 0)) || apt=(sudo "${apt[@]}")
  echo "run: installing ${missing[*]}" >&2
  "${apt[@]}" update -qq >&2
  "${apt[@]}" install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# build PRESET TARGET...
build() {
  local preset=$1 folder=$root/build
  [[ $preset == release || $preset == develop ]] || folder=$folder/$preset
  if command -v ccache >/dev/null; then
    export CMAKE_CXX_COMPILER_LAUNCHER=ccache CCACHE_BASEDIR=$root CCACHE_NOHASHDIR=1
  fi
  # `develop` is `release` and more, so a folder that is configured at all can build the game.
  if [[ $preset != release || ! -e $folder/build.ninja ]]; then
    cmake -S "$root" --preset "$preset" --log-level=WARNING >/dev/null
  fi
  cmake --build "$folder" --parallel "$(getconf _NPROCESSORS_ONLN)" --target "${@:2}" >&2
}
