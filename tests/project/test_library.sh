#!/usr/bin/env bash
# The example, against the installed library, by find_package and by pkg-config; and each header alone, as C and C++.
# shellcheck source=tests/project/common.sh
source "$(dirname "$0")/common.sh"

install_and_move
example=prefix/share/doc/bspwalk/examples/walk
cmake -S "$example" -B found -DCMAKE_PREFIX_PATH="$scratch/prefix" >/dev/null
cmake --build found
check_example found/walk

PKG_CONFIG_PATH=$(dirname "$(find "$scratch/prefix" -name bspwalk.pc)")
export PKG_CONFIG_PATH
same "bspwalk $(pkg-config --modversion bspwalk)" "$(prefix/bin/bspwalk --version)"
read -ra includes < <(pkg-config --cflags bspwalk)
read -ra libraries < <(pkg-config --libs bspwalk)
[[ ! ${libraries[*]} =~ SDL|GL|jansson ]] || fail "the library links ${libraries[*]}"
strict=(-Wall -Wextra -Wpedantic -Wconversion -Werror "${includes[@]}")
# With the whole archive, the link fails if any part of it needs something that is not listed.
cc -std=c17 "${strict[@]}" "$example/walk.c" -Wl,--whole-archive "$PKG_CONFIG_PATH/../libbspwalk.a" \
    -Wl,--no-whole-archive "${libraries[@]}" -o walk
check_example ./walk

for header in prefix/include/bspwalk/*.h; do
    printf '#include <bspwalk/%s>\nint main(void);\n' "${header##*/}" | cc -std=c17 "${strict[@]}" -fsyntax-only -x c -
    printf '#include <bspwalk/%s>\n' "${header##*/}" >>all.cpp
done
# Naming every call shows that each is defined, and has C linkage.
{
    echo 'int main() { void (*volatile call)();'
    grep -ohP '^[a-z].*?\Kbw_\w+(?=\()' prefix/include/bspwalk/*.h | sed 's/.*/call = reinterpret_cast<void (*)()>(&);/'
    echo 'return !call; }'
} >>all.cpp
c++ -std=c++11 "${strict[@]}" all.cpp "${libraries[@]}" -o all
./all
