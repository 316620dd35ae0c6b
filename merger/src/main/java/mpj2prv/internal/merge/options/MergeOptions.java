package mpj2prv.internal.merge.options;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import mpj2prv.internal.formats.gzip.MemberWriter;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.options.Option;
import mpj2prv.internal.runtime.options.Resources;
import mpj2prv.internal.runtime.options.Values;
import mpj2prv.internal.trace.CutOptions;
import mpj2prv.internal.trace.segments.TraceTool;

/** Everything that can be asked of a merge. Read-only once parsed, so ranks in one JVM share it. */
public final class MergeOptions {
    /** Which tasks are taken to share a clock. */
    public enum Clocks {
        BY_NODE,
        BY_TASK,
        UNCHANGED
    }

    public final InputOptions input;
    public final CutOptions cut = new CutOptions();
    public final Resources resources;

    /** Where there are any, they are applied in turn, in place of the cut. */
    public final List<TraceTool> tools = new ArrayList<>();

    public Optional<String> output = Optional.empty();
    public Optional<Path> statistics = Optional.empty();
    public int gzipLevel = MemberWriter.FASTEST;
    public boolean overwrite = true;
    public boolean keepInputs = true;
    public Clocks clocks = Clocks.BY_NODE;
    public boolean alignApplications;
    public boolean repairClocks;
    public boolean splitStates;
    public boolean skipSendReceive;
    public boolean absoluteCounters;
    public boolean taskView;
    public boolean translateAddresses = true;
    public boolean translateDataAddresses = true;
    public boolean libraryEvents;
    public boolean listDataSymbols;
    public boolean dump;
    public boolean dumpTimes = true;
    public boolean verbose;

    public MergeOptions(Resources resources) {
        this(resources, new InputOptions());
    }

    private MergeOptions(Resources resources, InputOptions input) {
        this.resources = resources;
        this.input = input;
    }

    /** For a command that reads one of its inputs whole, with these options for the clocks. */
    public MergeOptions forReading(InputOptions one) {
        MergeOptions reading = new MergeOptions(resources, one);
        reading.clocks = clocks;
        reading.alignApplications = alignApplications;
        reading.repairClocks = repairClocks;
        reading.verbose = verbose;
        return reading;
    }

    /**
     * Whether the merge may skip what the cut leaves out. The repair of clocks and the search for a span need all of a
     * run.
     */
    public boolean mergesOnlyTheCut() {
        return !repairClocks && !cut.searchesSpan();
    }

    public Option statisticsOption() {
        return Option.valued(
                "-stats",
                "FILE",
                "write each stage's time, work and span, and each rank's volumes, as JSON",
                name -> statistics = Optional.of(Path.of(name)));
    }

    public Option repairOption() {
        return Option.flag(
                "-repair-clocks",
                "move times so that no message arrives before it was sent",
                () -> repairClocks = true);
    }

    /** Refuses what can be done only while a run is merged. */
    public void refuseForTrace(Path trace) {
        boolean content = splitStates
                || skipSendReceive
                || absoluteCounters
                || taskView
                || libraryEvents
                || listDataSymbols
                || !translateAddresses
                || !translateDataAddresses;
        if (content || dump || cut.percentage > 0 || clocks != Clocks.BY_NODE || alignApplications) {
            throw Failure.usage(
                    trace + " is merged already, but one of the options applies only to the files of a run");
        }
    }

    public List<Option> options() {
        List<Option> options = new ArrayList<>(input.options());
        options.addAll(outputOptions());
        options.addAll(resources.rankOptions());
        options.addAll(resources.options());
        options.addAll(clockOptions());
        options.add(repairOption());
        options.addAll(contentOptions());
        options.addAll(cut.options());
        options.add(cut.percentageOption());
        options.addAll(obsoleteOptions());
        return options;
    }

    public void validate() {
        input.requireInput();
        cut.validate();
    }

    private List<Option> outputOptions() {
        return List.of(
                Option.valued(
                        "-o",
                        "FILE",
                        "what to write: FILE.prv[.gz], .parquet or .pftrace[.gz] (default: the program's name)",
                        name -> output = Optional.of(name)),
                Option.valued(
                        "-gzip-level",
                        "N",
                        "compress a .gz from 1, the fastest (default), to 12, the smallest",
                        text -> gzipLevel = Values.integer(text, MemberWriter.FASTEST, MemberWriter.SMALLEST)),
                Option.flag(
                        "-trace-overwrite", "replace an earlier trace of that name (default)", () -> overwrite = true),
                Option.flag(
                        "-no-trace-overwrite",
                        "keep it, and number the new one: NAME.0001.prv",
                        () -> overwrite = false),
                Option.flag("-keep-mpits -no-remove-files", "keep the inputs (default)", () -> keepInputs = true),
                Option.flag(
                        "-no-keep-mpits -remove-files",
                        "delete the inputs once a whole trace is on disk",
                        () -> keepInputs = false),
                statisticsOption(),
                Option.flag("-v", "report each stage's time", () -> verbose = true),
                Option.flag("-dump -d", "print the records as text instead of merging", () -> dump = true),
                Option.flag("-dump-time -dump-with-time", "with their times (default)", () -> dumpTimes = true),
                Option.flag("-no-dump-time -dump-without-time", "without them", () -> dumpTimes = false));
    }

    public List<Option> clockOptions() {
        return List.of(
                Option.flag(
                        "-syn-by-node -syn-node",
                        "align the nodes' clocks at MPI_Init (default)",
                        () -> clocks = Clocks.BY_NODE),
                Option.flag("-syn-by-task -syn", "align every task's clock", () -> clocks = Clocks.BY_TASK),
                Option.flag("-no-syn", "align no clocks", () -> clocks = Clocks.UNCHANGED),
                Option.flag("-syn-apps", "align the applications with each other too", () -> alignApplications = true));
    }

    private List<Option> contentOptions() {
        return List.of(
                Option.flag(
                        "-split-states", "do not join equal states that follow each other", () -> splitStates = true),
                Option.flag("-no-split-states", "join them (default)", () -> splitStates = false),
                Option.flag("-skip-sendrecv", "draw no lines for MPI_Sendrecv", () -> skipSendReceive = true),
                Option.flag("-no-skip-sendrecv", "draw them (default)", () -> skipSendReceive = false),
                Option.flag("-absolute-counters", "add cumulative counter values", () -> absoluteCounters = true),
                Option.flag("-task-view", "one row per virtual thread", () -> taskView = true),
                Option.flag("-no-task-view", "one row per real thread (default)", () -> taskView = false),
                Option.flag(
                        "-translate-addresses",
                        "show functions and source lines (default)",
                        () -> translateAddresses = true),
                Option.flag("-no-translate-addresses", "keep raw code addresses", () -> translateAddresses = false),
                Option.flag(
                        "-translate-data-addresses",
                        "name memory objects by source line or variable (default)",
                        () -> translateDataAddresses = true),
                Option.flag(
                        "-no-translate-data-addresses",
                        "name them by module and offset",
                        () -> translateDataAddresses = false),
                Option.flag(
                        "-emit-library-events",
                        "add the library of each address as an event",
                        () -> libraryEvents = true),
                Option.flag(
                        "-dump-symtab -with-addresses",
                        "list the program's variables in the .pcf",
                        () -> listDataSymbols = true),
                Option.flag("-no-dump-symtab -without-addresses", "do not (default)", () -> listDataSymbols = false));
    }

    private static List<Option> obsoleteOptions() {
        String noEffect = "accepted; no effect";
        Runnable nothing = () -> {};
        Consumer<String> ignore = unused -> {};
        return List.of(
                Option.flag("-sort-trace -no-sort-trace", noEffect + ": the trace is always sorted", nothing),
                Option.flag("-sort-addresses -no-sort-addresses", noEffect + ": ids are always sorted", nothing),
                Option.flag("-unique-caller-id -no-unique-caller-id", noEffect + ": ids are always shared", nothing),
                Option.flag("-block -cyclic -size -consecutive-size", noEffect + ": tasks are dealt by bytes", nothing),
                Option.flag("-use-disk-for-comms -no-use-disk-for-comms -xyzt -no-xyzt", noEffect, nothing),
                Option.valued("-tree-fan-out -evtnum -c", "VALUE", noEffect, ignore),
                Option.flag("-dimemas", "refused", () -> {
                    throw Failure.usage("-dimemas: mpj2prv writes only Paraver traces;"
                            + " convert the result with Dimemas' prv2dim, or use Extrae's mpi2dim");
                }));
    }

    /** What gives another command the same input with the same times, quoted for a shell. */
    public String shellWords(InputOptions one) {
        return one.words().stream()
                        .map(word -> word.matches("[\\w./+@:,=-]+") ? word : "'" + word.replace("'", "'\\''") + "'")
                        .collect(Collectors.joining(" "))
                + switch (clocks) {
                    case BY_NODE -> "";
                    case BY_TASK -> " -syn";
                    case UNCHANGED -> " -no-syn";
                }
                + (alignApplications ? " -syn-apps" : "")
                + (repairClocks ? " -repair-clocks" : "");
    }
}
