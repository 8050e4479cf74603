#!/usr/bin/env bash
# The example, against a clone through FetchContent, where SDL, GLEW, Jansson and cmocka cannot be found.
# shellcheck source=tests/project/common.sh
source "$(dirname "$0")/common.sh"

# A repository of its own, so that changes not yet committed are tested too.
mkdir origin modules
cp -r "$source_folder"/{CMakeLists.txt,include,src,tools} origin
git -C origin init --quiet --initial-branch main
git -C origin add .
git -C origin -c user.name=bspwalk -c user.email= commit --quiet --message 'Copy the sources'

IFS=: read -ra folders <<<"${PKG_CONFIG_PATH-}:$(pkg-config --variable pc_path pkg-config)"
for folder in "${folders[@]}"; do
    [[ ! -d $folder ]] || find "$folder/" -name '*.pc' -exec cp -n -t modules {} +
done
rm -f modules/{sdl2,glew,gl,egl,jansson,cmocka}.pc
export PKG_CONFIG_LIBDIR=$scratch/modules PKG_CONFIG_PATH=''

cmake -S "$source_folder/examples/walk" -B fetched -DBSPWALK_URL="file://$scratch/origin" -DCMAKE_C_FLAGS=-O0 \
    -DCMAKE_EXPORT_COMPILE_COMMANDS=ON >/dev/null
cmake --build fetched --parallel "$(getconf _NPROCESSORS_ONLN)" >log || fail "$(<log)"
check_example fetched/walk

command=$(grep '"command".*/examples/walk/walk\.c' fetched/compile_commands.json)
[[ ! $command =~ \ -[Wf]|\ -std|bspwalk-src/src ]] || fail "the parent project was given our flags:" "$command"
same "$(find fetched -type f \( -name bspwalk -o -name 'builtin*.pk3' -o -name libbw_app.a \))" ''
cmake --install fetched --prefix "$scratch/parent" >/dev/null
[[ ! -e parent ]] || fail "the parent project installs our files"
