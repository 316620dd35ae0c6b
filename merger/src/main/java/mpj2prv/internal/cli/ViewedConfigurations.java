package mpj2prv.internal.cli;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import mpj2prv.internal.analysis.report.CsvFolder;
import mpj2prv.internal.cfg.evaluate.Evaluation;
import mpj2prv.internal.cfg.evaluate.FilledTable;
import mpj2prv.internal.cfg.language.CfgReader;
import mpj2prv.internal.cfg.language.Configuration;
import mpj2prv.internal.formats.output.OutputKind;
import mpj2prv.internal.formats.output.WholeFile;
import mpj2prv.internal.runtime.bytes.ByteText;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.diagnostics.Terminal;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.runtime.options.Option;
import mpj2prv.internal.timeline.draw.Choices;
import mpj2prv.internal.timeline.draw.Configured;
import mpj2prv.internal.timeline.draw.ShownTable;
import mpj2prv.internal.timeline.draw.WindowIndexer;
import mpj2prv.internal.timeline.figure.Drawing;
import mpj2prv.internal.timeline.figure.HeatMap;

/** The configurations of {@code view -cfg}, and the table that it may write instead of a timeline. */
final class ViewedConfigurations {
    private static final String HEADING = "plane,row,column,value\n";
    static final OutputKind CSV = OutputKind.of("a table of mpj2prv", HEADING);

    final List<Path> files = new ArrayList<>();
    private final Choices choices;

    /** Whether a figure is of the table. */
    boolean drawsTable;

    ViewedConfigurations(Choices choices) {
        this.choices = choices;
    }

    List<Option> options() {
        return List.of(
                Option.valued(
                        "-cfg",
                        "FILE",
                        "show a configuration of Paraver, or " + String.join(", ", CfgReader.BUILT_IN)
                                + "; may be repeated",
                        this::add),
                Option.flag("-table", "draw that configuration's table as the figure", () -> drawsTable = true));
    }

    private void add(String name) {
        boolean isBuiltIn = CfgReader.BUILT_IN.contains(name);
        if (!isBuiltIn) {
            files.add(Path.of(name));
        }
        choices.configurations.add(
                isBuiltIn
                        ? CfgReader.builtIn(name)
                        : WindowIndexer.check(CfgReader.read(Path.of(name), ByteText::decode)));
    }

    void requireOneTable(String what) {
        if (choices.configurations.size() != 1) {
            throw Failure.usage(what + " needs one -cfg");
        }
        if (choices.configurations.get(0).table().isEmpty()) {
            throw Failure.in(
                    choices.configurations.get(0).file(),
                    "it has no table",
                    "choose another, or let paramedir write its timeline as text");
        }
    }

    /** Puts the built-in ones into the menu. They are evaluated only when they are chosen. */
    void offerBuiltIn() {
        CfgReader.BUILT_IN.stream()
                .filter(name -> choices.configurations.stream()
                        .noneMatch(given -> given.file().equals(name)))
                .map(CfgReader::builtIn)
                .toList()
                .forEach(choices.configurations::add);
    }

    /** Evaluates the first {@code count} of the menu, from one reading of the trace. All ranks call this together. */
    void evaluate(
            int count,
            ViewedInput source,
            boolean showsWindows,
            Consumer<FilledTable> tableReader,
            RankContext context) {
        if (count == 0) {
            return;
        }
        List<Configuration> given = choices.configurations.subList(0, count);
        try (Evaluation evaluation =
                new Evaluation(source.trace(), source.current().nanosecondsPerTick(), given, false)) {
            for (int place = 0; place < count; place++) {
                Configuration configuration = given.get(place);
                WindowIndexer.evaluate(evaluation, configuration, Configured.idOf(place), showsWindows, tableReader)
                        .ifPresent(done -> keep(configuration, done, context.terminal()));
            }
        }
    }

    private void keep(Configuration configuration, Configured done, Terminal terminal) {
        if (!done.lack().isEmpty()) {
            throw Failure.in(configuration.file(), done.lack(), "choose another configuration");
        }
        configuration.ignored().forEach(line -> terminal.say("warning: " + line));
        choices.evaluated.put(done.id(), done);
    }

    /** On rank 0. It says what the figure leaves out. */
    Drawing heatMap(Terminal terminal) {
        Configured only = choices.evaluated.get(Configured.idOf(0));
        ShownTable table = only.table().orElseThrow();
        String file = choices.configurations.get(0).file();
        if (table.planes().isEmpty() || table.planes().get(0).cells().isEmpty()) {
            throw Failure.in(file, "its table is empty on this trace", "check its range of values");
        }
        table.notes().forEach(note -> terminal.say(file + ": " + note));
        return HeatMap.of(only.title(), table);
    }

    /** A line for each cell that is not empty. */
    static void writeCsv(FilledTable table, WholeFile file) {
        try (Writer out = Files.newBufferedWriter(file.partial())) {
            out.write(HEADING);
            table.forEachCell(cell -> {
                try {
                    out.write(Stream.of(
                                    table.planeLabel(cell.plane()),
                                    table.rows.labels().apply(cell.row()),
                                    table.columns.labels().apply(cell.column()),
                                    cell.value())
                            .map(CsvFolder::cell)
                            .collect(Collectors.joining(",", "", "\n")));
                } catch (IOException e) {
                    throw Failure.writing(file.name(), e);
                }
            });
        } catch (IOException e) {
            throw Failure.writing(file.name(), e);
        }
    }
}
