# shellcheck shell=bash disable=SC2154 # mpjrun sets the variables
# Sourced by mpjrun. Starts the ranks over one ssh connection to each host. They then form their job as under srun.

# This runs on a host, with its first and last rank and the command as arguments. Its input stays open for as long as
# mpjrun wants the job to go on, so the ranks are stopped also when mpjrun is killed or the connection breaks.
start_ranks() {
    local rank pid pids=() watcher status=0
    for ((rank = $1; rank <= $2; rank++)); do
        MPJ2PRV_SSH_RANK=$rank "${@:3}" </dev/null &
        pids+=($!)
    done
    { read -r _ || kill "${pids[@]}"; } <&0 >/dev/null 2>&1 &
    watcher=$!
    for pid in "${pids[@]}"; do
        wait "$pid" || status=$?
    done
    kill "$watcher" 2>/dev/null
    exit "$status"
}

# Prints the script for one host. It goes to bash's input, so the user's login shell and its quoting play no part.
script_for_ranks() {
    local setting
    declare -f start_ranks
    printf 'cd %q || exit 255\n' "$PWD"
    while IFS= read -rd '' setting; do
        printf 'export %q\n' "$setting"
    done <"$job/environment"
    printf 'export %q\n' "MPJ2PRV_SSH_SIZE=$ranks" "MPJ2PRV_SSH_JOB=$job" "MPJ2PRV_RENDEZVOUS_DIR=$job"
    # A shell of ssh has not loaded the caller's modules.
    # shellcheck disable=SC2016 # the host expands $PATH
    printf 'export PATH=%q:$PATH\n' "${java%/*}:$PATH"
    printf 'unset JAVA_HOME; umask %s\n' "$(umask)"
    printf '%q ' start_ranks "$1" "$2" "${self%/*}/mpj2prv" "${arguments[@]}"
    echo
}

run_on_host() {
    local host=$1 status=0 ssh shell=(bash -s)
    read -ra ssh <<<"${MPJ2PRV_SSH:-ssh}"
    [[ $host == localhost || $host == "$HOSTNAME" ]] || shell=("${ssh[@]}" -T -o BatchMode=yes "$host" bash -s)
    "${shell[@]}" < <(
        exec 2>/dev/null
        script_for_ranks "$2" "$3"
        exec cat <&8
    ) || status=$?
    if ((status == 255 || status == 126 || status == 127)); then
        echo "mpj2prv: error: the ranks on $host did not start, or their connection broke; check that" \
            "'ssh $host' needs no password, and that $host sees $PWD and $root" >&2
    fi
    echo "$status" >"$job/status.$2"
    ((status == 0)) || kill -USR1 $$
}

# All ranks refuse a wrong command line in the same words.
print_each_line_once() {
    local line
    local -A seen
    while IFS= read -r line; do
        [[ -n ${seen[-$line]:-} ]] || printf '%s\n' "$line"
        seen[-$line]=1
    done
}

run_by_ssh() {
    local host count=${#hosts[@]}
    # Descriptor 9 holds the ranks' input open. Closing it stops them.
    mkfifo "$job/lifeline"
    # shellcheck disable=SC2094 # both ends of a pipe
    exec 9<>"$job/lifeline" 8<"$job/lifeline"
    trap 'exec 9>&-' INT TERM HUP USR1
    # In a process group of their own, the connections outlive Ctrl-C, and can pass on the ranks' last words.
    set -m
    {
        for ((host = 0; host < count; host++)); do
            run_on_host "${hosts[host]}" $((host * ranks / count)) $(((host + 1) * ranks / count - 1)) &
        done 2>&1 >&3 | print_each_line_once >&2
    } 3>&1 9>&- </dev/null &
    set +m
    until wait; do :; done
    [[ $(<"$job/status.0") != 0 ]] || exit 0
    ! grep -qx 2 "$job"/status.* || exit 2
    exit 1
}
