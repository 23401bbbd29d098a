# shellcheck shell=bash
# The web build, for `run` and `.ci/run`. They set $root, and have read tools/build.sh. See docs/web.md.
: "${root:?}"

# Puts Emscripten first on the PATH, with the Node that comes with it, and installs the host's packages.
use_web_tools() {
  local version=3.1.58 folder=${XDG_CACHE_HOME:-$HOME/.cache}/rasterbeat/emscripten
  if [[ ! -d $folder/lib/emscripten-$version ]]; then
    if ! command -v micromamba >/dev/null; then
      echo "run: the web build needs Emscripten $version. Install micromamba and try again, or with conda:" >&2
      echo "  conda create -p '$folder' -c conda-forge emscripten=$version" >&2
      exit 1
    fi
    echo "run: installing Emscripten $version in $folder" >&2
    micromamba create --yes --quiet --prefix "$folder" --channel conda-forge "emscripten=$version" >&2
  fi
  export PATH=$folder/bin:$PATH CMAKE_TOOLCHAIN_FILE=$folder/lib/emscripten-$version/cmake/Modules/Platform/Emscripten.cmake
  export CCACHE_COMPILERTYPE=clang
  if [[ ! $root/web/node_modules/.package-lock.json -nt $root/web/package-lock.json ]]; then
    npm --prefix "$root/web" ci --no-audit --no-fund --loglevel=error >&2
  fi
}

# make_site PROGRAM OUTPUT OPTION...: both are under build/.
make_site() {
  rm -rf "${root:?}/build/$2"
  node "$root/web/tools/make-site.js" "$root/build/wasm/$1.js" "$root/build/$2" "${@:3}"
}

build_web() (
  install_packages game web
  use_web_tools
  build wasm web_game rasterbeat example_first
  make_site web/web_game web --assets "$root/assets" --midi later
  make_site rasterbeat web-cli --assets "$root/assets" --node
  make_site examples/first web-first --midi first
)

# web_tool NAME ARGUMENT...: one of web/package.json's.
web_tool() (
  use_web_tools
  cd "$root/web" || exit
  "node_modules/.bin/$1" "${@:2}"
)

test_web() {
  install_packages browser
  build release rasterbeat
  web_tool tsc
  web_tool eslint --max-warnings 0
  web_tool playwright test --project=tests "$@"
}

bench_web() (
  install_packages browser
  web_tool playwright test --project=bench --workers 1
  use_web_tools
  build wasm bench_frame
  make_site web/bench_frame web-bench --assets "$root/assets" --node
  env -u RASTERBEAT_SONGS node "$root/build/web-bench/rasterbeat.js" --only=640x360
)

# web [--serve [PORT] | --test [PLAYWRIGHT ARGUMENT...] | --bench]
web() {
  if [[ ! ${1-} =~ ^(--serve|--test|--bench)?$ ]]; then
    echo "run: web has no option '$1'; there are: --serve --test --bench" >&2
    exit 2
  fi
  build_web
  case ${1-} in
    --serve) exec python3 -m http.server --bind 127.0.0.1 --directory "$root/build/web" "${2-8000}" ;;
    --test) test_web "${@:2}" ;;
    --bench) bench_web ;;
    *) echo "run: the site is in $root/build/web" >&2 ;;
  esac
}
