# shellcheck shell=bash
# Holds builds to the golden hashes. Source it after .cmake/build.sh.

: "${root:?}"
golden=$root/tests/portability/hashes
work=${WITS_BUILD_DIR:-$root/build}/portability
mkdir -p "$work/include"

# example_hashes FOLDER [FLAG...]: what the examples in a folder of programs give.
# The scenes match the constants in golden.cpp.
example_hashes() {
  local scene
  for scene in "pasture --sheep 300 --wolves 12" "army --units 280"; do
    # shellcheck disable=SC2086 # The scene is split into a name and its flags.
    "$1"/example_$scene --seed 1 --ticks 500 --json "${@:2}" |
      sed -E "s/.*\"hash\":\"([0-9a-f]+)\".*/${scene%% *} \1/"
  done
}

# expect_golden LABEL COMMAND...: fails unless the command prints the golden hashes.
expect_golden() {
  local printed
  if printed=$("${@:2}" | tr -d '\r') && [[ $printed == "$(<"$golden")" ]]; then
    echo "$1: golden"
  else
    printf '%s: NOT golden. It gives\n%s\nin place of\n%s\n' "$1" "$printed" "$(<"$golden")"
    echo "If the change is meant, and every build agrees, run: tests/run portability --update"
    return 1
  fi
}

# What every build is given. Of the machine's own headers, a cross compiler must see only fmt's and
# the others that are linked into $work/include.
flags=(-std=c++20 -ffp-contract=off -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror
  -DFMT_HEADER_ONLY -isystem "$work/include" -I"$root/include" -I"$root/examples" -I"$root/tests")

# share FOLDER APT_NAME: shows a library's headers to every compiler.
share() {
  need_file "/usr/include/$1" "$2"
  ln -sfn "/usr/include/$1" "$work/include/$1"
}
share fmt libfmt-dev

# check NAME COMPILER [FLAG...]: compiles golden.cpp, and runs it on 1 and 8 threads.
check() {
  "${@:2}" "${flags[@]}" -pthread "$root/tests/portability/golden.cpp" -o "$work/$1" &&
    expect_golden "$1, 1 thread" "$work/$1" 1 &&
    expect_golden "$1, 8 threads" "$work/$1" 8
}
