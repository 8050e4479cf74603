#!/usr/bin/env bash
# The installed program, with its man page, bash completion and file types.
# shellcheck source=tests/project/common.sh
source "$(dirname "$0")/common.sh"

install_and_move
PATH=$scratch/prefix/bin:$PATH
if grep -q '^CMAKE_BUILD_TYPE:STRING=Release$' "$build_folder/CMakeCache.txt"; then
    same "$(grep -rlF -e "$source_folder/" -e "$build_folder/" prefix --exclude-dir doc)" ''
fi
mkdir -p work/game/maps
cd work
bspwalk shot @builtin --size 64x48 --out builtin.png
has "$(head -c 4 builtin.png)" PNG
cp "$source_folder/tests/project/room.map" .
bspwalk compile room.map --fast --out game/maps/cellar.bsp

# completions WORD... prints what bash offers for the last word.
completions() (
    set +eu
    # shellcheck source=/dev/null
    source ../prefix/share/bash-completion/completions/bspwalk
    COMP_WORDS=(bspwalk "$@") COMP_CWORD=$#
    _bspwalk
    echo "${COMPREPLY[*]}"
)

page=$(groff -man -ww -Tascii -P-cbou -rLL=200n ../prefix/share/man/man1/bspwalk.1 2>warnings)
same "$(<warnings)" ''
verbs=$(bspwalk --help | sed -n '/^Usage/,/^MAP is/s/^  bspwalk \([a-z]*\).*/\1/p')
has "$verbs" replay
for verb in $verbs; do
    has " $(completions '') " " $verb "
    options=$(bspwalk "$verb" --help | grep -oP '^  \K--\S+' | xargs)
    same "$(completions "$verb" --)" "$options --help --version"
    same "$(sed -n "/^   bspwalk $verb\b/,/^ \{0,3\}[^ ]/p" <<<"$page" | grep -B1 -P '^ {14}\S|^ {7}--' |
        grep -oP '^ {7}\K--\S+' | xargs)" "$options"
done
same "$(completions shot --mode li)" 'lit lightmap'
same "$(completions --body = s)" sphere
same "$(completions film --programs g)" 'general gradual'
same "$(completions shot --show clips,t)" clips,triggers
same "$(completions shot --game '')" game
same "$(completions compile '')" 'game room.map'
same "$(completions info game/maps/)" game/maps/cellar.bsp
cp game/maps/cellar.bsp "game/maps/c\$HOME.bsp"
same "$(completions info --game game c)" "c\$HOME cellar"

export XDG_DATA_DIRS=$scratch/prefix/share GIO_USE_VFS=local
cp /usr/share/mime/packages/freedesktop.org.xml ../prefix/share/mime/packages
PKGSYSTEM_ENABLE_FSYNC=0 update-mime-database ../prefix/share/mime
entry=../prefix/share/applications/bspwalk.desktop
desktop-file-validate "$entry"
[[ -f ../prefix/share/icons/hicolor/scalable/apps/$(sed -n 's/^Icon=//p' "$entry").svg ]] || fail "no icon"

# opener FILE prints "bspwalk" if the desktop entry takes the file's type, and else "other".
opener() {
    local type
    type=$(gio info --attributes standard::content-type "$1" | sed -n 's/.*content-type: //p')
    if grep -q "^MimeType=\(.*;\)\?$type;" "$entry"; then echo bspwalk; else echo other; fi
}

printf 'PK\3\4' | tee castle.zip >CASTLE.PK3
printf 'VBSP\24\0\0\0' >source.bsp
printf 'IBSP&\0\0\0' >quake2.bsp
printf '{"version": 3, "sources": []}\n' >script.js.map
printf 'Memory Configuration\n' >linker.map
for file in game/maps/cellar.bsp room.map CASTLE.PK3; do
    same "$file: $(opener "$file")" "$file: bspwalk"
done
for file in source.bsp quake2.bsp script.js.map linker.map castle.zip; do
    same "$file: $(opener "$file")" "$file: other"
done
