# shellcheck shell=bash
# Completes mpj2prv's commands and options, which it takes from the program's own help.
_mpj2prv() {
    local word=${COMP_WORDS[COMP_CWORD]} command=() choices=''
    case ${COMP_WORDS[1]:-} in inspect | check | diff | report | compare | view | paramedir) command=("${COMP_WORDS[1]}") ;; esac
    if [[ ${COMP_WORDS[COMP_CWORD - 1]} == -dev ]]; then
        choices='multicore niodev'
    elif [[ $word == -* ]]; then
        choices=$("${COMP_WORDS[0]}" ${command[@]+"${command[@]}"} -h 2>/dev/null |
            sed -n 's/^  \(-[^ ,]*\(, -[^ ,]*\)*\).*/\1/p' | tr -d ,)
    elif ((COMP_CWORD == 1)); then
        choices='inspect check diff report compare view paramedir'
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
    if [[ $word != -* ]] && ((COMP_CWORD == 1)); then
        mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$word")
    fi
}
complete -o default -o filenames -F _mpj2prv mpj2prv mpi2prv mpimpi2prv
