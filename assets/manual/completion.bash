# shellcheck shell=bash
# Completion of bspwalk's verbs, options and maps, for bash.

# Offers each line of standard input that starts with the word so far. `compgen -W` would run any $(...) in a map's name.
_bspwalk_offer() {
    local line
    while IFS= read -r line; do
        [[ $line != "$word"* ]] || COMPREPLY+=("${1-}$line")
    done
}

# Offers folders, and the files whose names in lower case match an expression.
_bspwalk_files() {
    local file
    compopt -o filenames 2>/dev/null
    mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -d -- "$word")
    while IFS= read -r file; do
        [[ -d $file || ! ${file,,} =~ $1 ]] || COMPREPLY+=("$file")
    done < <(compgen -f -- "$word")
}

# Offers the maps that the line's --game folders hold, or else the installed games.
_bspwalk_maps() {
    local games=() folder i
    for ((i = 1; i < COMP_CWORD - 1; i++)); do
        [[ ${COMP_WORDS[i]} == --game ]] || continue
        [[ ${COMP_WORDS[i + 1]} != = ]] || ((i++))
        folder=${COMP_WORDS[i + 1]//[\\\"\']/}
        games+=(--game "${folder/#\~/$HOME}")
    done
    _bspwalk_offer '' < <("${COMP_WORDS[0]/#\~/$HOME}" maps "${games[@]}" 2>/dev/null | sed 's/  .*//')
}

_bspwalk_value() {
    local before=''
    case $1 in
    DIR) _bspwalk_files '^$' ;;
    FILE) _bspwalk_files . ;;
    TEXT) ;;
    *)
        [[ $word != *,* ]] || before=${word%,*}, word=${word##*,}
        _bspwalk_offer "$before" <<<"${1// /$'\n'}"
        ;;
    esac
}

_bspwalk() {
    local -A operands options values
    # %TABLES% is filled in by tools/write_manual.c
    local word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} verb=walk
    COMPREPLY=()
    if ((COMP_CWORD > 1)) && [[ ${operands[${COMP_WORDS[1]}]+known} ]]; then
        verb=${COMP_WORDS[1]}
    fi
    # The shell cuts --name=value into three words.
    if [[ $word == = ]]; then
        word=''
    elif [[ $previous == = ]]; then
        previous=${COMP_WORDS[COMP_CWORD - 2]}
    fi

    if [[ $previous == --* && ${values[$verb $previous]-} ]]; then
        _bspwalk_value "${values[$verb $previous]}"
    elif [[ $word == -* ]]; then
        _bspwalk_value "${options[$verb]} --help --version"
    elif [[ ${operands[$verb]} == FILE* ]]; then
        _bspwalk_files '\.map$'
    elif [[ ${operands[$verb]} ]]; then
        ((COMP_CWORD > 1)) || _bspwalk_value "${!operands[*]}"
        _bspwalk_files '\.(bsp|pk3|dpk|map|zip)$'
        [[ $word == */* ]] || _bspwalk_maps
    fi
}

complete -F _bspwalk bspwalk
