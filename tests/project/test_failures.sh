#!/usr/bin/env bash
# The program among pipes, bad outputs and broken drivers. It needs a POSIX shell's pipes and devices.
# shellcheck source=tests/project/common.sh
source "$(dirname "$0")/common.sh"

PATH=$build_folder:$PATH
cp "$source_folder/tests/project/room.map" .
bspwalk compile room.map --fast 2>/dev/null
echo 'not a map' | tee bad.map >bad.bsp

# refused CODE MESSAGE COMMAND...
refused() {
    local code=0
    "${@:3}" 2>errors || code=$?
    has "$(<errors)" "$2"
    same "$code" "$1"
}

# The input is bad too, so the output was checked first.
touch locked.bsp locked.png free.prt
chmod a-w locked.bsp locked.png free.prt
refused 3 '/proc/x/a.bsp: cannot write' bspwalk compile bad.map --out /proc/x/a.bsp
refused 3 'locked.bsp: cannot write' bspwalk compile bad.map --out locked.bsp
refused 3 'free.prt: cannot write' bspwalk compile bad.map --out free.bsp --prt
refused 3 'locked.png: cannot write' bspwalk shot bad.bsp --out locked.png
refused 3 '/proc/x: cannot write' bspwalk shot bad.bsp --out /proc/x
refused 3 'room.order: cannot write in' env XDG_CACHE_HOME=/proc/x bspwalk order room.bsp
refused 3 bad.map bspwalk compile bad.map --out new/a.bsp
refused 2 't.mp4: --out must name' bspwalk shot room.bsp --out t.mp4
same "$(find . -name new -o -name t.mp4 -o -name '*.part')" ''

bspwalk shot room.bsp --size 16x16 --out v1.2 2>/dev/null
bspwalk shot room.bsp --size 16x16 --out - 2>/dev/null | cmp - v1.2/0000.png

# converse VERB LINE ANSWER: each answer comes while the input is still open.
converse() {
    local answer
    rm -f questions answers
    mkfifo questions answers
    bspwalk "$1" room.bsp <questions >answers 2>errors &
    exec 3>questions 4<answers
    for _ in 1 2; do
        echo "$2" >&3
        read -r -t 60 answer <&4
        has "$answer" "$3"
    done
    printf 'oops' >&3
    exec 3>&-
    wait $! && fail 'a bad line was accepted'
    has "$(<errors)" 'standard input:3: '
}
converse trace '0 0 64 0 0 -64 ray' ' 0.1250 '
converse replay 'start 1 2 64' '1.0000 2.0000 64.0000'
has "$(printf '0 0 64 0 0 -64 ray\r\n' | iconv -t UTF-16 | bspwalk trace room.bsp)" ' 0.1250 '

# The input has no end, so only the closed pipe can stop it.
{ yes '0 0 64 0 0 -64 ray' || true; } | bspwalk trace room.bsp 2>errors | head -1 >/dev/null
same "$(<errors)" ''
refused 3 'standard output: cannot write: No space' bspwalk --help >/dev/full

refused 2 'no such verb: "chekc"; the nearest is check' bspwalk chekc room.bsp
refused 2 'no such verb: "mapz"; the nearest is maps' bspwalk mapz --json
refused 2 'walk does not expect "b.bsp"' bspwalk a.bsp b.bsp

# Where these variables leave no driver, as they do with Mesa, the failure is ours to report.
export LIBGL_DRIVERS_PATH=/nonexistent
if command -v xvfb-run >/dev/null && ! bspwalk shot room.bsp --size 1x1 2>/dev/null; then
    for verb in shot walk; do
        code=0
        xvfb-run -a timeout 60 bspwalk "$verb" room.bsp >errors 2>&1 || code=$?
        has "$(<errors)" 'bspwalk: no OpenGL 3.3'
        same "$code" 4
    done
fi
