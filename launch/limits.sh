# shellcheck shell=bash
# Sourced by environment.sh. Fits the JVM to what the site grants: its options, its limits, its binding and its names.

site_options=" ${JAVA_TOOL_OPTIONS:-} ${JDK_JAVA_OPTIONS:-} ${_JAVA_OPTIONS:-} ${MPJ2PRV_JAVA_OPTIONS:-}"

# Options in a file cannot be seen from here, so they may set anything.
site_sets() {
    [[ $site_options =~ $1|[[:space:]]@|VMOptionsFile|-XX:Flags ]]
}

site_sizes_heap() {
    site_sets '-Xm[sx]|HeapSize|MaxRAM|InitialRAM'
}

# Sets $memory_mb to the least of the machine's memory and the limits of this process's control groups.
# Java looks at the innermost group only, but SLURM and systemd set their limits further out.
find_memory() {
    local controllers group mount file limit
    read -r _ limit _ </proc/meminfo
    memory_mb=$((limit / 1024))
    [[ -r /proc/self/cgroup ]] || return 0
    while IFS=: read -r _ controllers group; do
        case ,$controllers, in
        ,,) mount=/sys/fs/cgroup file=memory.max ;;
        *,memory,*) mount=/sys/fs/cgroup/memory file=memory.limit_in_bytes ;;
        *) continue ;;
        esac
        group=${group%/}/
        while [[ $group == */* ]]; do
            group=${group%/*}
            if [[ -r $mount$group/$file ]] && read -r limit <"$mount$group/$file" && [[ $limit =~ ^[0-9]{1,18}$ ]]; then
                ((limit >> 20 >= memory_mb)) || memory_mb=$((limit >> 20))
            fi
        done
    done </proc/self/cgroup
}

# Sets $limit_options, for any JVM, and $heap_room_mb, of which the heap may take four fifths.
fit_memory() {
    local line address_space_mb=0
    find_memory
    # The JVM needs some memory beside the heap, and far more address space.
    heap_room_mb=$((memory_mb - 64))
    limit_options=()
    # On a large node the C library would keep a pool, of at least one huge page, for every thread.
    export MALLOC_ARENA_MAX=${MALLOC_ARENA_MAX:-8}
    while read -r line; do
        [[ ! $line =~ ^Max\ address\ space\ +([0-9]{1,18})\  ]] || address_space_mb=$((BASH_REMATCH[1] >> 20))
    done </proc/self/limits
    if ((address_space_mb > 0)); then
        # Left alone, it reserves 1.3 GB for classes and code, and the C library 64 MB for each thread.
        limit_options=(-XX:CompressedClassSpaceSize=64m -XX:ReservedCodeCacheSize=64m -Xss512k)
        MALLOC_ARENA_MAX=1
        ((address_space_mb - 640 >= heap_room_mb)) || heap_room_mb=$((address_space_mb - 640))
    fi
    ((heap_room_mb >= 64)) || heap_room_mb=64
    site_sets MaxRAM= || limit_options+=("-XX:MaxRAM=${heap_room_mb}m")
}

# Sets $heap_mb and $young_mb for this command line. Every collection stops all threads: so the heap starts at its working
# size, and is never collected for the sake of growing, and the young generation grows with the threads that fill it.
# $young_mb is 0 for a rank with few threads or little memory.
# The sizes follow the defaults in Resources.java, but only the pauses depend on that.
# shellcheck disable=SC2034 # the launcher uses $young_mb
size_heap() {
    local word previous='' threads=0 maxmem=0 ranks=1 processes granted
    processes=${OMPI_COMM_WORLD_LOCAL_SIZE:-${MPI_LOCALNRANKS:-${PALS_LOCAL_SIZE:-${SLURM_STEP_TASKS_PER_NODE:-1}}}}
    [[ $processes =~ ^[1-9][0-9]{0,5} ]] && processes=${BASH_REMATCH[0]} || processes=1
    for word; do
        if [[ $word =~ ^[1-9][0-9]{0,8}$ ]]; then
            case $previous in
            -threads) threads=$word ;;
            -maxmem) maxmem=$word ;;
            -np) ranks=$word ;;
            esac
        fi
        previous=$word
    done
    [[ " $* " != *" -dev niodev "* ]] || processes=$ranks
    if ((threads == 0)); then
        # nproc would give the threads of the traced program, where those are still set.
        threads=$(($(OMP_NUM_THREADS='' OMP_THREAD_LIMIT='' nproc) / processes))
        [[ ! ${SLURM_STEP_ID:+${SLURM_CPUS_PER_TASK:-}} =~ ^[1-9][0-9]{0,5}$ ]] || threads=$SLURM_CPUS_PER_TASK
    fi
    heap_mb=$((maxmem > 0 ? maxmem : threads > 12 ? 64 * threads : 768))
    granted=$heap_room_mb
    [[ ! ${SLURM_MEM_PER_NODE:-} =~ ^[1-9][0-9]{0,8}$ ]] || ((SLURM_MEM_PER_NODE >= granted)) || granted=$SLURM_MEM_PER_NODE
    ((heap_mb <= granted / 2 / processes)) || heap_mb=$((granted / 2 / processes))
    young_mb=$((maxmem > 0 ? heap_mb / 8 : heap_mb / 4))
    ((young_mb <= 16 * threads)) || young_mb=$((16 * threads))
    ((threads >= 16 && heap_mb >= 1024)) || young_mb=0
    heap_mb=$((heap_mb + young_mb))
    ((heap_mb >= 48)) || heap_mb=48
}

# Open MPI binds each rank to one core or socket unless it is told otherwise, which suits ranks of one thread.
# This takes back the cores that mpirun or its daemon has. The ranks of a node then share them out.
undo_default_binding() {
    local name key cores
    [[ -n ${OMPI_COMM_WORLD_RANK:-} && -r /proc/$PPID/comm ]] || return 0
    for name in ${!OMPI_MCA_@} ${!PRTE_MCA_@}; do
        [[ ! $name =~ binding_policy|cpu_set|cpu_list|cpus_per|rank_file|mapping_policy ]] || return 0
    done
    read -r name <"/proc/$PPID/comm"
    [[ $name =~ ^(mpirun|mpiexec|orterun|orted|prte) ]] || return 0
    while read -r key cores; do
        [[ $key != Cpus_allowed_list: ]] || taskset -cp "$cores" $$ >/dev/null 2>&1 || true
    done <"/proc/$PPID/status"
}

# Java takes file names in the locale's encoding, and batch jobs often have none. UTF-8 cannot express every name, so
# where one of the given texts is not UTF-8, Java gets a locale that has a character for each byte.
# Sets $run_java to the command that starts it so. Bash itself does not know that locale, and would complain of it.
# shellcheck disable=SC2034,SC2154 # environment.sh sets $java, and the launchers use $run_java
choose_locale() {
    local folder=${TMPDIR:-/tmp}/mpj2prv-locale-$EUID draft byte
    export LC_ALL=C.UTF-8
    run_java=("$java")
    [[ ! $* =~ ^.*$ ]] || return 0
    if [[ ! -O $folder/bytes/LC_CTYPE ]] && draft=$(mktemp -d "$folder.XXXXXX"); then
        {
            printf '<code_set_name> ISO-8859-1\n<escape_char> /\nCHARMAP\n'
            for byte in {0..255}; do printf '<U%04X> /x%02x\n' "$byte" "$byte"; done
            echo 'END CHARMAP'
        } >"$draft/charmap"
        printf 'LC_CTYPE\nEND LC_CTYPE\n' >"$draft/definition"
        # It warns of each category that is left to its default, and then fails though it has done the work.
        localedef -c -f "$draft/charmap" -i "$draft/definition" "$draft/bytes" >/dev/null 2>&1 || true
        mv -T "$draft" "$folder" 2>/dev/null || rm -rf "$draft"
    fi
    [[ ! -O $folder/bytes/LC_CTYPE ]] || run_java=(env "LOCPATH=$folder" LC_ALL=bytes "$java")
}
