#!/usr/bin/env bash
# `film` with ffmpeg, without it, and interrupted.
# shellcheck source=tests/project/common.sh
source "$(dirname "$0")/common.sh"

bspwalk=$build_folder/bspwalk
cp "$source_folder/tests/project/room.map" .
"$bspwalk" compile room.map --fast 2>/dev/null
printf '0 0 64 0 0\n32 0 64 0 90\n' >views.txt
film=("$bspwalk" film room.bsp --views views.txt --size 64x48 --fps 10)

# No name means anything to a shell or to ffmpeg.
mkdir 'pipe:a'
for name in '-y.mp4' 'pipe:a/b;touch c.webm' "%d '\".gif"; do
    "${film[@]}" --seconds 0.6 "--out=$name" 2>/dev/null
    cp -- "$name" video
    same "$(ffprobe -v error -count_frames -show_entries stream=width,height,nb_read_frames -of csv=p=0 video)" 64,48,6
done

# ffprobe cannot read an animated WebP, in which each frame is a chunk.
"${film[@]}" --seconds 0.6 --out a.webp 2>/dev/null
same "$(grep -ao ANMF a.webp | wc -l)" 6

# fails MESSAGE COMMAND...
fails() {
    local code=0
    "${@:2}" --out old.mp4 2>errors || code=$?
    has "$(<errors)" "$1"
    same "$code" 3
}
echo earlier >old.mp4
fails 'install ffmpeg' env "PATH=$scratch" "${film[@]}"
mkdir broken
printf '#!/bin/sh\nexit 1\n' >broken/ffmpeg
chmod +x broken/ffmpeg
fails 'old.mp4: cannot write: ffmpeg failed' env "PATH=$scratch/broken" "${film[@]}"

"${film[@]}" --seconds 20000 --out old.mp4 2>/dev/null &
until compgen -G '*.part' >/dev/null; do
    kill -0 $!
    sleep 0.05
done
kill -TERM $!
code=0
wait $! || code=$?
same "$code" 143
same "$(<old.mp4)" earlier
same "$(find . -name '*.part')" ''
