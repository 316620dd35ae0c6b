package mpj2prv.internal.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import mpj2prv.internal.analysis.activity.Vocabulary;
import mpj2prv.internal.analysis.report.Analysis;
import mpj2prv.internal.analysis.report.Question;
import mpj2prv.internal.engine.StatisticsFile;
import mpj2prv.internal.formats.output.Destination;
import mpj2prv.internal.formats.output.OutputKind;
import mpj2prv.internal.formats.output.WholeFile;
import mpj2prv.internal.formats.paraver.TraceFile;
import mpj2prv.internal.merge.options.InputOptions;
import mpj2prv.internal.runtime.cluster.Invocation;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.diagnostics.Terminal;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.runtime.options.Option;
import mpj2prv.internal.runtime.options.Values;
import mpj2prv.internal.runtime.os.Machine;
import mpj2prv.internal.runtime.threads.Ending;
import mpj2prv.internal.timeline.draw.Choices;
import mpj2prv.internal.timeline.draw.Configured;
import mpj2prv.internal.timeline.draw.RowLevel;
import mpj2prv.internal.timeline.figure.Figure;
import mpj2prv.internal.timeline.figure.PngSurface;
import mpj2prv.internal.timeline.index.IndexKeeper;
import mpj2prv.internal.timeline.page.Explanation;
import mpj2prv.internal.timeline.page.SavedPage;
import mpj2prv.internal.timeline.server.ReportService;
import mpj2prv.internal.timeline.server.Server;
import mpj2prv.internal.trace.Definitions;
import mpj2prv.internal.trace.Span;
import mpj2prv.internal.trace.segments.Trace;

final class ViewCommand extends Command {
    private static final List<String> ENDINGS = List.of(".html", ".png", ".svg", ".csv");

    private final Choices choices = new Choices();
    private final ViewedConfigurations configurations = new ViewedConfigurations(choices);

    private final Set<Question.Extra> extras = EnumSet.of(Question.Extra.PATHS, Question.Extra.SIZES);
    private final List<Path> sourceFolders = new ArrayList<>();

    private Path output;
    private int port;
    private boolean hasColouring;

    ViewCommand() {
        super(
                "view TRACE|RUN_FOLDER [-o FILE.html|.png|.svg|.csv] [options]",
                "Shows the timeline: served to a browser, or written to a file.");
    }

    @Override
    List<Option> options() {
        List<Option> own = List.of(
                Option.valued(
                        "-o",
                        "FILE",
                        "write a page (.html), a figure (.png, .svg) or the table of -cfg (.csv) instead of serving",
                        this::setOutput),
                Option.valued(
                        "-port",
                        "N",
                        "serve on this port (default: any that is free)",
                        text -> port = Values.integer(text, 0, 65_535)),
                Option.valued(
                        "-fold",
                        "LEVEL",
                        "one row per thread (default), task or node",
                        text -> choices.fold = RowLevel.named(text)),
                Option.valued(
                        "-colour -color",
                        "WHAT",
                        "state (default), mpi, function, ipc, an event type, or a counter's as TYPE/s",
                        text -> {
                            choices.colouring = text;
                            hasColouring = true;
                        }),
                Option.valued(
                        "-marks",
                        "WHAT",
                        "the events to mark: all (default), none, or a type",
                        text -> choices.marks = text),
                Option.flag("-no-messages", "draw no arrows", () -> choices.arrows = false),
                Option.valued("-thread", "A.T.H", "mark this thread, and show the rows around it", this::setThread),
                Option.valued(
                        "-sources",
                        "FOLDER",
                        "show source files from there (default: the working folder); may be repeated",
                        this::addSources),
                Option.flag(
                        "-save-sources",
                        "put the source around the trace's lines into a saved page",
                        () -> choices.savesSource = true),
                AnalysisCommand.signaturesOption(extras),
                options.statisticsOption());
        return withShared(
                Stream.concat(own.stream(), configurations.options().stream()).toList(),
                withRepair(options.cut.narrowingOptions()));
    }

    private void setOutput(String name) {
        output = Path.of(name);
        if (ENDINGS.stream().noneMatch(this::writes)) {
            throw new IllegalArgumentException("expected a name that ends in .html, .png, .svg or .csv");
        }
    }

    private void setThread(String text) {
        if (!text.matches("\\d{1,9}(\\.\\d{1,9}){2}")) {
            throw new IllegalArgumentException("expected the numbers of application, task and thread, such as 1.4.1");
        }
        choices.thread = text;
    }

    private void addSources(String name) {
        try {
            sourceFolders.add(Path.of(name, ".").toRealPath());
        } catch (IOException e) {
            throw new IllegalArgumentException(Failure.reason(e), e);
        }
    }

    private Destination destination() {
        List<Path> inputs = Stream.concat(options.input.namedFiles().stream(), configurations.files.stream())
                .toList();
        return writes(".html")
                ? new Destination(output, OutputKind.PAGE, inputs)
                : writes(".csv")
                        ? new Destination(output, ViewedConfigurations.CSV, inputs)
                        : FigureOutput.destination(output, inputs);
    }

    private boolean writes(String ending) {
        return output.toString().toLowerCase(Locale.ROOT).endsWith(ending);
    }

    @Override
    void run(Invocation invocation) {
        List<InputOptions> all = inputs("no trace given");
        if (all.size() > 1) {
            throw Failure.usage(all.get(1).name() + ": view shows one trace at a time");
        }
        if (sourceFolders.isEmpty()) {
            addSources(".");
        }
        choices.sourceFolders = sourceFolders;
        if (configurations.drawsTable && (output == null || writes(".html"))) {
            throw Failure.usage(
                    "-table is for a figure, so give -o FILE.png or FILE.svg; a page shows the table anyway");
        }
        if (writesTable()) {
            configurations.requireOneTable(writes(".csv") ? "-o " + output : "-table");
            if (options.cut.isPartial()) {
                throw Failure.usage(
                        "a configuration's table covers the time and the rows that it names itself; cut the trace first, with mpj2prv -o");
            }
        }
        int given = choices.configurations.size();
        if (given > 0 && !hasColouring) {
            choices.colouring = Configured.idOf(0);
        }
        if (output == null) {
            configurations.offerBuiltIn();
        }
        onRanks(invocation, (context, ending) -> show(all.get(0), given, context, ending));
    }

    private boolean writesTable() {
        return output != null && (configurations.drawsTable || writes(".csv"));
    }

    private void writeTable(ViewedInput source, RankContext context, Ending ending) {
        boolean isRoot = context.ranks().isRoot();
        try (WholeFile csv = isRoot && writes(".csv") ? new WholeFile(destination()) : null) {
            configurations.evaluate(
                    1,
                    source,
                    false,
                    table -> {
                        if (csv != null) {
                            ViewedConfigurations.writeCsv(table, csv);
                            table.note.ifPresent(context.terminal()::say);
                        }
                    },
                    context);
            context.progress().clear();
            if (csv != null) {
                ending.commit(csv::publish);
            } else if (isRoot) {
                byte[] figure = FigureOutput.bytesOf(configurations.heatMap(context.terminal()), output);
                ending.commit(() -> WholeFile.write(destination(), figure));
            }
        }
    }

    /** The first {@code given} configurations of the menu are evaluated at once. */
    private void show(InputOptions input, int given, RankContext context, Ending ending) {
        Runnable statistics = StatisticsFile.begin(
                options,
                Stream.concat(options.input.namedFiles().stream(), Stream.ofNullable(output))
                        .toList(),
                context);
        if (output != null && context.ranks().isRoot()) {
            WholeFile.checkWritable(destination());
            if (writes(".png")) {
                PngSurface.checkFonts(output);
            }
        }
        Inputs inputs = new Inputs(options, context);
        ViewedInput source = new ViewedInput(inputs, input);
        if (writesTable()) {
            writeTable(source, context, ending);
            statistics.run();
            return;
        }
        configurations.evaluate(given, source, true, table -> {}, context);
        Span span = source.current().span();
        Optional<TraceFile> file = source.current().unchangedFile();
        Definitions definitions =
                file.map(TraceFile::definitions).orElseGet(() -> source.trace().definitions());
        String title = String.valueOf(input.name().toAbsolutePath().normalize().getFileName());
        // A figure needs no report, so the index can take the trace's room.
        Supplier<Trace> indexed = output == null || writes(".html")
                ? source::trace
                : () -> source.trace().forTheLastTime();
        try (IndexKeeper keeper = IndexKeeper.of(input.name(), file, indexed, source::readAnew, context, ending)
                .orElse(null)) {
            if (keeper != null) {
                choices.title = title;
                choices.arguments = options.shellWords(input);
                choices.from = span.from();
                choices.to = span.to();
                choices.tasks.addAll(options.cut.tasks);
                keeper.use(choices::validate);
                if (keeper.use(choices::isBlank)) {
                    context.terminal()
                            .say("warning: " + title
                                    + " has no states, so its bars are blank; choose an event type with"
                                    + " -colour, which mpj2prv inspect lists");
                }
            }
            // A wrong choice must be refused before the others start on the report.
            context.ranks().barrier();
            Question question =
                    inputs.question(definitions.header(), input, span, Vocabulary.STANDARD, Optional.empty(), extras);
            if (output == null) {
                inputs.reportReading(source.current().readBytes());
                statistics.run();
                serve(
                        keeper,
                        new ReportService(
                                source::latestTrace,
                                () -> source.current().nanosecondsPerTick(),
                                question,
                                choices,
                                context),
                        context,
                        ending);
                return;
            }
            Optional<Explanation> explanation = Optional.empty();
            if (writes(".html")) {
                Explanation.Listener listener =
                        new Explanation.Listener(source.trace().definitions(), input.name(), context);
                explanation = Analysis.run(source.trace(), question, listener).map(listener::finish);
            }
            inputs.reportReading(source.current().readBytes());
            context.store().close();
            context.stages().begin("draw");
            if (keeper != null) {
                save(keeper, explanation, ending);
            }
            context.progress().clear();
            statistics.run();
        }
    }

    private void save(IndexKeeper keeper, Optional<Explanation> explanation, Ending ending) {
        byte[] file = keeper.use(index -> {
            if (explanation.isPresent()) {
                return SavedPage.of(index, choices, explanation.get());
            }
            return FigureOutput.bytesOf(new Figure(index, choices), output);
        });
        ending.commit(() -> WholeFile.write(destination(), file));
    }

    /**
     * Rank 0, which has the keeper, serves until a signal comes. It goes on without reports if the ranks fail to make
     * one.
     */
    private void serve(IndexKeeper keeper, ReportService reports, RankContext context, Ending ending) {
        context.progress().clear();
        if (keeper == null) {
            reports.work();
            return;
        }
        Terminal terminal = context.terminal();
        try (Server server = new Server(keeper, choices, reports, context.budget(), port)) {
            ending.commitToService(reports::breakDown);
            terminal.out().println(server.address());
            terminal.out().flush();
            terminal.say("open that address in a browser; Ctrl-C stops. From another machine, first run:\n  ssh -N -L "
                    + server.port() + ":127.0.0.1:" + server.port() + " " + System.getProperty("user.name") + "@"
                    + Machine.name());
            try {
                reports.work();
            } catch (Failure failure) {
                ending.serveOn(failure);
            }
        }
    }
}
