# Completion of bspwalk's verbs, options and maps, for fish.

# Whether the line's verb is this one.
function __bspwalk_is
    set -l words (commandline -opc)
    contains -- "$words[2]" $__bspwalk_verbs; or set words[2] walk
    test $words[2] = $argv[1]
end

# The maps that the line's --game folders hold, or else the installed games.
function __bspwalk_maps
    set -l games (commandline -opc | string join \t | string match -arg -- '\t--game[\t=]([^\t]+)')
    bspwalk maps --game=(string replace -r '^~' ~ -- $games) 2>/dev/null </dev/null | string replace -r '  .*' ''
end

set -g __bspwalk_verbs
complete -c bspwalk -l help -d 'show options and examples'
complete -c bspwalk -l version -d 'show the version'
# %TABLES% is filled in by tools/write_manual.c
