#!/usr/bin/env bash
# Every link in the manual leads to a file and a heading that exist, the README lists every page, and every picture is used.
# shellcheck source=tests/project/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
cd "$source_folder"

# Prints the anchors of a page's headings, as GitHub makes them.
anchors() {
    sed -n '/^\x60\{3\}/,//d; s/^#\+ //p' "$1" | tr '[:upper:] ' '[:lower:]-' | tr -cd 'a-z0-9_\n-'
}

faults=()
for page in README.md docs/*.md; do
    while IFS='#' read -r file anchor; do
        target=${file:+$(dirname "$page")/$file}
        if [[ ! -e ${target:=$page} ]]; then
            faults+=("$page: there is no $file")
        elif [[ $anchor ]] && ! grep -qxF -- "$anchor" <(anchors "$target"); then
            faults+=("$page: $target has no heading #$anchor")
        fi
    done < <(grep -oP '\]\(\K(?!https?:)[^)]+' "$page" | sort -u)
done
for page in docs/*.md; do
    grep -qF "]($page)" README.md || faults+=("README.md does not list $page")
done
for picture in docs/images/*; do
    grep -qF "${picture#docs/})" README.md docs/*.md || faults+=("no page shows $picture")
done
((${#faults[@]} == 0)) || fail "${faults[@]}"
