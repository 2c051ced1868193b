# shellcheck shell=bash
# Bash completion. Commands, options and their choices are read from the program's own help.

_stepscope() {
    local program=$1 word=$2 previous=$3 help words=
    if ((COMP_CWORD > 1)) && "$program" --help | grep -qE -- "^  ${COMP_WORDS[1]//[^a-z]/_} "; then
        help=$("$program" "${COMP_WORDS[1]}" --help)
    else
        help=$("$program" --help)
    fi

    if [[ $word == -* ]]; then
        words="--demo $(grep -E '^  -' <<<"$help" | cut -c1-30 | grep -oE -- '--[a-z-]+')"
    elif ((COMP_CWORD == 1)); then
        words=$(sed -nE '/^Commands/,/^$/s/^  ([a-z]+) .*/\1/p' <<<"$help")
    elif [[ $previous =~ ^--[a-z-]+$ ]]; then
        words=$(sed -nE "s/^  $previous .*: (([a-zA-Z_-]+, )+[a-zA-Z_-]+)\$/\1/p" <<<"$help" | tr -d ,)
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}

complete -o default -F _stepscope stepscope
