# shellcheck shell=bash
# Sourced by the launchers, with $root set to the checkout or the unpacked archive.
# Finds Java and the jar, building it if this is a checkout, and chooses the JVM's options.
: "${root:?}"

# shellcheck source=launch/limits.sh
source "${BASH_SOURCE[0]%/*}/limits.sh"

fail() {
    echo "mpj2prv: $*" >&2
    exit 1
}

is_built() {
    [[ ! -f $lib/building && -f $lib/mpj2prv.jar ]] && [[ -z $(find "$root/merger/src/main" "$root/merger/pom.xml" \
        "$root/pom.xml" "$root/mpjconf" -type f -newer "$lib/mpj2prv.jar" -print -quit) ]]
}

build() {
    command -v mvn >/dev/null || fail "the first use builds the program, which needs Maven and a JDK, 17 or later"
    mkdir -p "$lib" || fail "cannot build in $root; build it as its owner, or install the archive"
    (
        # Under srun, every rank gets here at once.
        ! command -v flock >/dev/null || flock 9 || true
        is_built && exit 0
        echo "mpj2prv: building, which is needed once" >&2
        touch "$lib/building"
        export MAVEN_OPTS="${limit_options[*]} ${MAVEN_OPTS:-}"
        cd "$root" && mvn -B -q -pl merger -am -Dmaven.test.skip -Dassembly.skipAssembly package \
            >"$root/target/build.log" 2>&1 </dev/null ||
            { tail -n 30 "$root/target/build.log" >&2 && exit 1; }
        rm "$lib/building"
    ) 9>"$root/target/build.lock" || fail "the build failed; its log is $root/target/build.log"
}

java=${JAVA_HOME:+$JAVA_HOME/bin/}java
java=$(command -v "$java") || fail "Java 17 or later is needed: put java on the PATH, or set JAVA_HOME"

fit_memory

if [[ -d $root/merger ]]; then
    lib=$root/target/lib
    example=$root/tests/traces/halo
    is_built || build
else
    lib=$root/lib
    example=$root/share/example
fi
export MPJ_HOME=$lib/mpj
choose_locale "$(pwd -P)" "$root" "${TMPDIR:-}" "${MPI2PRV_TMP_DIR:-}" "${EXTRAE_LABELS:-}" "$@"
# Puts buffers outside the heap on huge pages too. A direct write from one takes half the time.
export GLIBC_TUNABLES=glibc.malloc.hugetlb=1${GLIBC_TUNABLES:+:$GLIBC_TUNABLES}

# The optimising compiler starts three times later than usual, so that code run once per file does not queue ahead of code
# run per record. It inlines and unrolls less, which halves its work, since the inner loops are short and call small
# methods from many places.
java_options=(-XX:+IgnoreUnrecognizedVMOptions ${limit_options[@]+"${limit_options[@]}"}
    -XX:MinHeapFreeRatio=10 -XX:+UseTransparentHugePages -XX:-UsePerfData -Xshare:auto
    -Xlog:disable "-XX:CompileCommandFile=${BASH_SOURCE[0]%/*}/jit-hints" -XX:LoopUnrollLimit=0 -XX:FreqInlineSize=120 -XX:InlineSmallCode=700 -Djava.awt.headless=true '-Djdk.serialFilter=!*'
    -Dsun.misc.unsafe.memory.access=allow -XX:Tier4InvocationThreshold=15000
    -XX:Tier4MinInvocationThreshold=2000 -XX:Tier4CompileThreshold=40000)
# A report's loops have many branches that are first taken late, as at a task's end. Each would throw the compiled code away,
# and all threads would crawl until it is compiled again. So the compiler keeps them all, though that code is a twentieth slower.
# To keep it small, a failed check for null or for bounds throws from outside it, and rare calls are not inlined.
[[ ${1:-} != @(report|compare) ]] || java_options+=(-XX:PerMethodTrapLimit=0 -XX:PerBytecodeTrapLimit=0
    -XX:-OmitStackTraceInFastThrow -XX:+UnlockDiagnosticVMOptions -XX:InlineFrequencyCount=3000)
# LZ4's library is loaded from here. The folders have Java's names for the processors.
processor=${HOSTTYPE/x86_64/amd64}
java_options+=("-Djava.library.path=$lib/native/${processor/powerpc/ppc}")
site_sets MaxRAMPercentage || java_options+=(-XX:MaxRAMPercentage=80)
# The merge allocates almost nothing per record, so a small young generation keeps it in the cache and resident memory
# near -maxmem, as does a heap that grows only in small steps. Large blocks go straight to the old generation, on huge
# pages. Java refuses to start with two collectors, so one that the site has chosen stands.
collector_options=()
site_sets '-XX:\+Use(Serial|G1|Parallel|Z|Shenandoah)GC' || collector_options=(-XX:+UseSerialGC -Xmn16m -XX:PretenureSizeThreshold=200k)

# A report's loops follow many references, and are a twentieth faster if those are not compressed. But a run of many tasks
# then takes a tenth more memory. So a small heap has them compressed, which Java would not do by itself on a large node.
# This needs $heap_mb, and comes before find_class_archive, since an archive serves one form of references.
references=
choose_references() {
    [[ ${1:-} == @(report|compare) ]] || return 0
    if ((heap_mb >= 512)); then
        java_options+=(-XX:-UseCompressedOops)
        references=-uncompressed
    elif ! site_sizes_heap; then
        java_options+=(-XX:+UseCompressedOops)
    fi
}

train() {
    env -i "PATH=$PATH" "LC_ALL=$LC_ALL" "MALLOC_ARENA_MAX=1" "${run_java[@]}" "${java_options[@]}" \
        ${collector_options[@]+"${collector_options[@]}"} "$@" >/dev/null 2>&1 </dev/null || true
}

# Sets $classes to a class-data archive for this Java and this jar, which halves the start-up.
# It is made once, from a merge of the example. Reports and timelines use other classes, and have archives of their own.
find_class_archive() {
    local key=$java$lib folder=$lib scratch kind=merge
    [[ ${1:-} != @(report|compare|view|paramedir) ]] || kind=${1/compare/report}
    [[ -w $folder ]] || folder=${XDG_CACHE_HOME:-${HOME:-}/.cache}/mpj2prv
    key=${key//[^[:alnum:]]/}
    classes=$folder/${key:0:100}${#key}${key:100:100}-$kind$references.jsa
    [[ $classes -nt $lib/mpj2prv.jar && $classes -nt $java ]] && return
    mkdir -p "$folder" 2>/dev/null && scratch=$(mktemp -d "$folder/training.XXXXXX" 2>/dev/null) || return 0
    # A full disk or a limit on file sizes may pass, so it must not leave the empty archive below for all later starts.
    if ! (trap '' XFSZ && head -c 20M /dev/zero >"$scratch/room" && rm "$scratch/room") 2>/dev/null; then
        rm -rf "$scratch"
        return 0
    fi
    local training=("$example" -o "$scratch/example.prv")
    if [[ $kind == report ]]; then
        # Without synchronisation, the trace also makes the report estimate the clocks.
        train -jar "$lib/mpj2prv.jar" "${training[@]}" -no-syn
        # Several threads and -stats each need further classes.
        training=(report "$example" "$scratch/example.prv" -all -threads 4 -stats "$scratch/statistics.json")
    fi
    [[ $kind != paramedir ]] || training=(view "$example" -cfg mpi-profile -o "$scratch/example.csv")
    [[ $kind != view ]] || training=(view "$example" -o "$scratch/example.png")
    # An empty archive, which Java ignores, keeps a Java that cannot make one from trying at every start.
    train "-XX:ArchiveClassesAtExit=$scratch/classes" -jar "$lib/mpj2prv.jar" "${training[@]}"
    touch "$scratch/classes"
    mv -f "$scratch/classes" "$classes"
    rm -rf "$scratch"
}
