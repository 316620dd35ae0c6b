# shellcheck shell=bash disable=SC2154 # mpjrun sets the variables
# Sourced by mpjrun. Starts the ranks through MPJ's starter: as threads here, or by the daemons that a site runs.

# Sets $daemon_port: that of the site's own MPJ_HOME if there is one, or else that of mpjconf/.
all_hosts_have_daemons() {
    local host probe probes=() missing=0
    [[ -r $site_settings ]] || site_settings=$MPJ_HOME/conf/mpjexpress.conf
    daemon_port=$(sed -n 's/^mpjexpress.mpjdaemon.port.1 *= *\([0-9]*\).*/\1/p' "$site_settings")
    for host in "${hosts[@]}"; do
        # shellcheck disable=SC2016 # the inner shell expands these
        timeout 3 bash -c ': <>"/dev/tcp/$0/$1"' "$host" "$daemon_port" 2>/dev/null &
        probes+=($!)
    done
    for probe in "${probes[@]}"; do
        wait "$probe" || missing=1
    done
    return "$missing"
}

run_by_starter() {
    local pid deadline tenths_left=20 own_options starter=(-np "$ranks" -dev "$device" -wdir "$PWD")
    printf '%s\0' "${arguments[@]}" >"$job/arguments"
    touch "$job/out" "$job/err"
    if [[ $device != multicore ]]; then
        printf '%s\n' "${hosts[@]}" >"$job/machines"
        starter+=(-machinesfile "$job/machines" -dport "$daemon_port")
    fi

    read -ra own_options <<<"${MPJ2PRV_JAVA_OPTIONS:-}"
    # The starter runs whichever java is on the PATH. It gets a process group of its own, so that Ctrl-C reaches the
    # ranks only through the trap below, which lets them tidy up.
    set -m
    PATH=${java%/*}:$PATH "${run_java[@]}" ${limit_options[@]+"${limit_options[@]}"} \
        -jar "$MPJ_HOME/lib/starter.jar" "${starter[@]}" "${java_options[@]}" ${collector_options[@]+"${collector_options[@]}"} \
        ${own_options[@]+"${own_options[@]}"} -jar "$lib/mpj2prv.jar" -mpjrun-job "$job" >"$job/log" 2>&1 </dev/null &
    pid=$!
    set +m
    trap 'rm -f "$job/arguments"' INT TERM HUP
    # The starter waits for ever for ranks that end before they check in, as they do on a wrong command line.
    deadline=$((SECONDS + ${MPJ2PRV_JOIN_SECONDS:-60}))
    while kill -0 "$pid" 2>/dev/null; do
        [[ ! -s $job/status ]] || tenths_left=$((tenths_left - 1))
        if ((tenths_left == 0)) || { [[ ! -e $job/connected ]] && ((SECONDS > deadline)); }; then
            kill -KILL -- "-$pid" || true
            wait "$pid" 2>/dev/null || true
            break
        fi
        sleep 0.1 || true
    done

    cat "$job/out"
    awk '!seen[$0]++' "$job/err" >&2
    if [[ ! -s $job/status ]]; then
        [[ -s $job/err ]] || fail "error: the ranks did not start, or were killed. MPJ's starter said:"$'\n'"$(
            grep -v $'^\t' "$job/log" | tail -n 20
        )"
        exit 1
    fi
    exit "$(head -n 1 "$job/status")"
}
