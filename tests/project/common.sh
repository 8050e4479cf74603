# shellcheck shell=bash
# For the tests in this folder. Each is given the build folder, and runs in an empty folder that is removed afterwards.
set -euo pipefail
source_folder=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
build_folder=$(cd "$1" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
# No installed game, display or setting of the user's takes part.
export HOME=$scratch BSPWALK_SYSTEM_ROOT=$scratch LC_ALL=C
unset DISPLAY WAYLAND_DISPLAY XDG_CONFIG_HOME XDG_CACHE_HOME XDG_DATA_HOME

fail() {
    printf '%s\n' "$@" >&2
    exit 1
}

# same GOT WANTED
same() {
    [[ $1 == "$2" ]] || fail "got:    $1" "wanted: $2"
}

# has TEXT PART
has() {
    [[ $1 == *"$2"* ]] || fail "\"$2\" is not in:" "$1"
}

# Installs to one folder and moves the result to ./prefix, so that nothing can depend on where it was put.
install_and_move() {
    cmake --install "$build_folder" --prefix "$scratch/first" --strip >/dev/null
    mv first prefix
}

# check_example PROGRAM runs a build of examples/walk. The player ends against the far wall.
check_example() {
    same "$("$1" "$source_folder/tests/project/room.map")" $'at 113 0 24 in area 0\n24 above textures/test/floor'
}
