package mpj2prv.internal.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import mpj2prv.internal.edit.tools.CutterTool;
import mpj2prv.internal.edit.tools.FilterTool;
import mpj2prv.internal.formats.output.OutputName;
import mpj2prv.internal.merge.options.MergeOptions;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.options.Option;
import mpj2prv.internal.trace.segments.TraceTool;

/** The cutter and the filter of a paramedir command line, with their XML and the name of the trace that they make. */
final class TraceTools {
    private enum Kind {
        CHOP(CutterTool::new),
        FILTER(FilterTool::new);

        @SuppressWarnings("ImmutableEnumChecker") // It has no state.
        final Function<Path, TraceTool> reader;

        Kind(Function<Path, TraceTool> reader) {
            this.reader = reader;
        }
    }

    private static final List<String> OTHERS = List.of(
            "-s --software-counters -g --event-cutter -t --thread-shifter -tt --task-shifter -ta --app-shifter -tw --workload-shifter -et --event-translator -d -n"
                    .split(" ", -1));

    private final List<Kind> wanted = new ArrayList<>();
    private final List<Path> xmlFiles = new ArrayList<>();
    private Optional<String> output = Optional.empty();

    List<Option> options() {
        return List.of(
                Option.flag("-c --cutter", "first cut the trace, as the XML says", () -> wanted.add(Kind.CHOP)),
                Option.flag("-f --filter", "first filter the trace, as the XML says", () -> wanted.add(Kind.FILTER)),
                Option.valued(
                        "-o --output-name",
                        "FILE",
                        "the new trace (default: NAME.chop1.prv and the like, beside the input)",
                        name -> output = Optional.of(name)),
                new Option(OTHERS, "", "refused", word -> {
                    throw Failure.usage(
                            word
                                    + ": of paramedir's trace tools, only --cutter and --filter are supported; use Paraver's own paramedir for this one");
                }));
    }

    void addXml(Path file) {
        xmlFiles.add(file);
    }

    boolean isEmpty() {
        return wanted.isEmpty();
    }

    /** Reads the XML, and sets the options that write the new trace. */
    void configure(MergeOptions options) {
        if (wanted.isEmpty() ? !xmlFiles.isEmpty() || output.isPresent() : xmlFiles.size() != 1) {
            throw Failure.usage(
                    wanted.isEmpty()
                            ? "an XML file and -o need --cutter or --filter"
                            : "--cutter and --filter need one XML file");
        }
        wanted.forEach(kind -> options.tools.add(kind.reader.apply(xmlFiles.get(0))));
        options.output = output;
    }

    /** As in paramedir, each tool adds its word and a number, and the last number is the first that is free. */
    String outputFor(Path input) {
        String base = input.normalize().toString().replaceFirst("\\.(prv(\\.\\w+)?|mpits)$", "");
        String stem = wanted.stream()
                .map(kind -> kind.name().toLowerCase(Locale.ROOT))
                .collect(Collectors.joining("1.", (base.isEmpty() ? "trace" : base) + ".", ""));
        return output.orElseGet(() -> IntStream.iterate(1, number -> number + 1)
                .mapToObj(number -> stem + number + ".prv")
                .filter(name -> !OutputName.of(name).isTaken())
                .findFirst()
                .orElseThrow());
    }
}
