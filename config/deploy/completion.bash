# shellcheck shell=bash
# Offers what `--help` lists for the command typed so far, and otherwise file names.
_countersign() {
    local path=() word offered
    offered=$("$1" --help | sed -n '/^Subcommands:/,$s/^  \([a-z-]\+\) .*/\1/p')
    for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        if grep -qxF -- "$word" <<<"$offered"; then
            path+=("$word")
            offered=$("$1" "${path[@]}" --help | sed -n '/^Subcommands:/,$s/^  \([a-z-]\+\) .*/\1/p')
        fi
    done
    [[ $2 == -* ]] && offered=$("$1" "${path[@]}" --help | grep -oE '(^  |,)--[a-z-]+' | tr -d ' ,')
    [[ $3 == -C ]] || mapfile -t COMPREPLY < <(compgen -W "$offered" -- "$2")
}
complete -o default -F _countersign countersign
