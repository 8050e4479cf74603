#!/usr/bin/env bash
# No name is defined twice, and each folder of src includes only folders that it links.
# shellcheck source=tests/project/common.sh
source "$(dirname "$0")/common.sh"

# A linker takes the first definition that it meets in an archive, and says nothing of a second.
archives=("$build_folder/libbw_builtin.a")
cd "$source_folder"
for folder in src/*/; do
    name=$(basename "$folder")
    archives+=("$build_folder/libbw_$name.a")
    reach=$(sed -n "s/^$name: //p" "$build_folder/tests/reach.txt")
    same "$(grep -rnP "^\s*#\s*include\s+\"(?!($reach)(/\w+)+\.h\")" "$folder")" ''
done
same "$(grep -rnP '^\s*#\s*include\s+(?!<(bspwalk/\w+|std\w+)\.h>)' include)" ''

symbols=$(nm --defined-only --extern-only --format=posix "${archives[@]}" | awk 'NF > 1 && $2 ~ /^[A-U]$/ { print $1 }')
has "$symbols" bw_level_open
same "$(sort <<<"$symbols" | uniq -d)" ''
# In the library, any other name could collide with one of its user's.
same "$(nm --defined-only --extern-only --format=posix "$build_folder/libbspwalk.a" | awk 'NF > 1 && !/^(bw_|__)/')" ''

# Any header can be included with any other.
read -ra flags <<<"$(pkg-config --cflags sdl2 glew jansson libzip)"
find include src -name '*.h' | sed -E 's/^\w+\/(.*)/#include "\1"/' |
    "${CC:-cc}" -std=c17 -Werror -fsyntax-only -Iinclude -Isrc "${flags[@]}" -x c -
