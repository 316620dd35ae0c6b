package mpj2prv.internal.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import mpj2prv.internal.cfg.evaluate.Evaluation;
import mpj2prv.internal.cfg.language.CfgReader;
import mpj2prv.internal.engine.Conversion;
import mpj2prv.internal.engine.Purpose;
import mpj2prv.internal.engine.StatisticsFile;
import mpj2prv.internal.engine.TraceInput;
import mpj2prv.internal.formats.paraver.TraceFile;
import mpj2prv.internal.merge.options.InputOptions;
import mpj2prv.internal.merge.options.MergeOptions;
import mpj2prv.internal.runtime.cluster.Invocation;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.diagnostics.Terminal;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.runtime.options.Option;
import mpj2prv.internal.runtime.threads.Ending;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;

/** Takes paramedir's command line, whose words are recognised by their kind and may come in any order. */
final class ParamedirCommand extends Command {
    private static final String NO_EVENTS =
            "CFG: None of the events specified in the filter appear in the trace. File creation aborted.";

    private final TraceTools tools = new TraceTools();
    private final ConfigurationOutput.Style style = new ConfigurationOutput.Style();

    /** The name of each configuration's output, by its path. paramedir applies them in this order. */
    private final SortedMap<String, String> outputs = new TreeMap<>();

    /** The word before, if that was a configuration. */
    private Optional<String> unnamed = Optional.empty();

    ParamedirCommand() {
        super(
                "paramedir [options] TRACE|RUN_FOLDER [TOOLS.xml] [FILE.cfg [OUTPUT]]...",
                "Applies Paraver's configurations, and writes each table or timeline as paramedir does. It also runs under that name.");
    }

    @Override
    List<Option> options() {
        List<Option> own = new ArrayList<>(tools.options());
        own.addAll(List.of(
                Option.flag(
                        "-m --many-files",
                        "write a file for each object of a timeline",
                        () -> style.hasFilePerObject = true),
                Option.flag(
                        "-tu --trace-units",
                        "write a timeline's times in the trace's units",
                        () -> style.inTraceUnits = true),
                Option.flag(
                        "-e --empty-columns",
                        "leave out a table's empty columns",
                        () -> style.hidesEmptyColumns = true),
                Option.flag(
                        "-p --print-plane",
                        "write only the selected plane of a table",
                        () -> style.onlySelectedPlane = true),
                Option.flag(
                        "-npr --no-preferences-precision", "write a table with ten decimals", () -> style.places = 10),
                Option.flag("-v", "print the version", () -> {}),
                options.statisticsOption()));
        // Where a name is paramedir's too, it has that meaning.
        Set<String> taken =
                own.stream().flatMap(option -> option.names().stream()).collect(Collectors.toSet());
        return Stream.concat(
                        own.stream(),
                        withShared(List.of(), List.of(options.repairOption())).stream()
                                .filter(option -> Collections.disjoint(option.names(), taken)))
                .toList();
    }

    @Override
    void addOperand(String word) {

        boolean isInput = Files.exists(Path.of(word))
                && (TraceFile.isNamed(Path.of(word))
                        || InputOptions.isOfRun(Path.of(word))
                        || (!hasInput() && Files.isDirectory(Path.of(word))));
        Optional<String> before = unnamed;
        unnamed = Optional.empty();
        if (Strings.CI.endsWith(word, ".cfg")) {
            outputs.put(word, Strings.CI.removeEnd(Path.of(word).getFileName().toString(), ".cfg"));
            unnamed = Optional.of(word);
        } else if (Strings.CI.endsWith(word, ".xml")) {
            tools.addXml(Path.of(word));
        } else if (before.isPresent() && !isInput && !word.isEmpty()) {
            outputs.put(before.get(), word);
        } else if (hasInput() && !isInput) {
            throw Failure.usage(
                    word
                            + " is neither a trace nor a configuration, and follows no configuration as the name of its output");
        } else {
            options.input.addOperand(word);
        }
    }

    @Override
    void run(Invocation invocation) {
        List<InputOptions> all = inputs("no trace given");
        if (all.size() > 1 || (outputs.isEmpty() && tools.isEmpty())) {
            throw Failure.usage(
                    (all.size() > 1 ? "one trace is taken at a time" : "no configuration given") + ": " + usage);
        }
        tools.configure(options);
        if (!outputs.isEmpty()
                && options.output
                        .filter(name -> !TraceFile.isNamed(Path.of(name)))
                        .isPresent()) {
            throw Failure.usage(
                    "-o " + options.output.get() + ": configurations need a trace whose name ends in .prv or .prv.gz");
        }
        List<ConfigurationOutput> prepared = prepare();
        onRanks(invocation, (context, ending) -> {
            if (tools.isEmpty()) {
                apply(new Inputs(options, context), all.get(0), prepared, context, ending);
                return;
            }
            String made = context.ranks().share(() -> tools.outputFor(all.get(0).name()));
            options.output = Optional.of(made);
            Conversion.run(options, Inputs.traceOf(all.get(0)), context, ending);
            if (!prepared.isEmpty()) {
                context.ranks().barrier();
                ending.beginNext();
                InputOptions result = new InputOptions();
                result.addOperand(made);
                apply(new Inputs(new MergeOptions(options.resources), context), result, prepared, context, ending);
            }
        });
    }

    private List<ConfigurationOutput> prepare() {
        List<Path> inputs = options.input.namedFiles();
        outputs.keySet().forEach(file -> inputs.add(Path.of(file)));
        Map<Path, ConfigurationOutput> byName = new LinkedHashMap<>();
        outputs.forEach((file, name) -> {
            ConfigurationOutput output = new ConfigurationOutput(
                    CfgReader.read(Path.of(file), UnaryOperator.identity()), name, style, inputs);
            ConfigurationOutput other = byName.put(output.name.toAbsolutePath().normalize(), output);
            if (other != null) {
                throw Failure.usage(other.configuration.file() + " and " + file + " would both write " + output.name
                        + "; name an output after one of them");
            }
        });
        return List.copyOf(byName.values());
    }

    private static void apply(
            Inputs inputs, InputOptions input, List<ConfigurationOutput> all, RankContext context, Ending ending) {
        Runnable statistics = StatisticsFile.begin(inputs.options(), input.namedFiles(), context);
        Terminal terminal = context.terminal();
        boolean isRoot = context.ranks().isRoot();
        if (isRoot) {
            ending.begin(() -> all.forEach(ConfigurationOutput::check), () -> all.forEach(ConfigurationOutput::close));
            all.forEach(output -> output.configuration.ignored().forEach(line -> terminal.say("warning: " + line)));
        }
        TraceInput source = inputs.open(input, Purpose.EVALUATE);
        try (Evaluation evaluation = new Evaluation(
                source.opened().trace(),
                source.nanosecondsPerTick(),
                all.stream().map(output -> output.configuration).toList(),
                true)) {
            for (ConfigurationOutput output : all) {
                Evaluation.Missing missing = evaluation.missingEvents(output.configuration);
                if (isRoot && !missing.types().isEmpty()) {
                    terminal.say("warning: " + output.configuration.file() + ": "
                            + (missing.isAll()
                                    ? NO_EVENTS
                                    : "the trace has no events of type " + StringUtils.join(missing.types(), ", ")));
                }
                if (!missing.isAll()) {
                    output.write(evaluation, context);
                }
            }
        }
        context.progress().clear();
        context.ranks().barrier();
        if (isRoot) {
            ending.commit(() -> all.forEach(output -> output.publish(terminal)));
            all.forEach(ConfigurationOutput::close);
        }
        statistics.run();
    }
}
