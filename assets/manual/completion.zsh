#compdef bspwalk
# Completion of bspwalk's verbs, options and maps, for zsh.

# The maps that the line's --game folders hold, or else the installed games.
_bspwalk_maps() {
    local -a games maps
    local folder
    for folder in ${(s.:.)opt_args[--game]}; do
        games+=(--game ${${(Q)${(Q)folder}}/#\~/$HOME})
    done
    maps=(${${(f)"$(bspwalk maps $games 2>/dev/null)"}%%  *})
    _wanted maps expl map compadd -a maps
}

_bspwalk_operand() {
    local expl
    if [[ $operands[$verb] == FILE* ]]; then
        _files -g '*.(#i)map(-.)'
    elif [[ -n $operands[$verb] ]]; then
        _alternative 'maps:map:_bspwalk_maps' 'files:file:_files -g "*.(#i)(bsp|pk3|dpk|map|zip)(-.)"'
    fi
}

local -A operands opt_args
local -a verbs options
local verb=walk
# %TABLES% is filled in by tools/write_manual.c

if ((CURRENT > 2 && $+operands[$words[2]])); then
    verb=$words[2]
    shift words
    ((CURRENT--))
elif ((CURRENT == 2)); then
    _describe -t verbs verb verbs
fi
_arguments ${${(M)options:#$verb *}#* } '--help[show options and examples]' '--version[show the version]' \
    '*:map:_bspwalk_operand'
