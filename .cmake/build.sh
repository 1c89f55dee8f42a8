# shellcheck shell=bash
# What the run scripts share. Source it, with `root` set to the checkout.

: "${root:?}"
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}

refuse() {
  echo "wits: $*" >&2
  exit 2
}

# install_package APT_NAME [DNF_NAME PACMAN_NAME BREW_NAME]: keeps the answer about sudo for the run.
install_package() {
  export WITS_SUDO
  WITS_SUDO=$(bash "$root/.cmake/install-package" "$@")
}

# need_file PATH APT_NAME: installs a package whose file is missing.
need_file() { [[ -e $1 ]] || install_package "$2" || refuse "install $2 and try again"; }

# need COMMAND APT_NAME [DNF_NAME PACMAN_NAME BREW_NAME]: installs a tool that is missing.
need() {
  command -v "$1" >/dev/null || install_package "${@:2}" || refuse "install $1 and try again"
}

# names PATH...: prints each path that exists, without its folder or extension, on one line.
names() {
  local path
  for path; do
    [[ -e $path ]] || continue
    path=${path##*/}
    echo "${path%.*}"
  done | sort -u | paste -sd ' ' -
}

# among WORD WORDS: whether the first is one of the second.
among() { [[ -n $1 && $1 != *' '* && " $2 " == *" $1 "* ]]; }

# configure FOLDER FLAGS PROGRAMS [CMAKE_ARGUMENT...]: sets `build_dir` to a build folder that holds
# only the programs whose names match the regular expression PROGRAMS.
configure() {
  [[ -n ${CXX:-} ]] || need c++ g++ gcc-c++ gcc gcc
  need cmake cmake cmake cmake cmake
  build_dir=${WITS_BUILD_DIR:-$root/build}/$1${CXX:+-${CXX##*/}}
  mkdir -p "$build_dir"

  # Runs that start together take turns. The lock is held until `unlock` or exit.
  exec 9>"$build_dir/lock"
  if command -v flock >/dev/null; then flock 9; fi

  local generator=${CMAKE_GENERATOR:-}
  if [[ -z $generator ]]; then
    if command -v ninja >/dev/null; then generator=Ninja; else need make make make make make; fi
  fi
  env ${generator:+"CMAKE_GENERATOR=$generator"} \
    cmake -S "$root" -B "$build_dir" --log-level=NOTICE -DWITS_GET_PACKAGES=ON \
    -DCMAKE_BUILD_TYPE=Release "-DCMAKE_CXX_FLAGS_RELEASE=$2 ${WITS_FLAGS:-}" \
    "-DWITS_PROGRAMS=$3" "${@:4}" 9>&- | sed '/^-- /d' >&2
}

# build: as `configure`, then compiles those programs into $build_dir/bin.
build() {
  configure "$@"
  cmake --build "$build_dir" --parallel "$jobs" 9>&- </dev/null >&2
}

unlock() { exec 9>&-; }

# run_program PROGRAM [ARGUMENT...]: builds an example or benchmark for speed, and becomes it.
run_program() {
  build release "-O2 -DNDEBUG" "$1"
  unlock
  exec "$build_dir/bin/$1" "${@:2}"
}

# run_cases [CTEST_ARGUMENT...]: runs the tests of the last build.
run_cases() {
  ctest --test-dir "$build_dir" --parallel "$jobs" --output-on-failure --no-tests=error "$@" 9>&-
}
