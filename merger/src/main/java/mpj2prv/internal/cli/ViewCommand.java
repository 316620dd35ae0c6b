package mpj2prv.internal.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import mpj2prv.internal.analysis.report.Analysis;
import mpj2prv.internal.analysis.report.ReportText;
import mpj2prv.internal.analysis.report.Scope;
import mpj2prv.internal.formats.paraver.ParsedTrace;
import mpj2prv.internal.formats.paraver.TraceFile;
import mpj2prv.internal.merge.models.Models;
import mpj2prv.internal.runtime.base.Budget;
import mpj2prv.internal.runtime.base.Failure;
import mpj2prv.internal.runtime.base.Machine;
import mpj2prv.internal.runtime.base.Terminal;
import mpj2prv.internal.runtime.base.Termination;
import mpj2prv.internal.runtime.base.WholeFile;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.runtime.options.Option;
import mpj2prv.internal.runtime.options.Resources;
import mpj2prv.internal.runtime.options.Values;
import mpj2prv.internal.runtime.ranks.Ranks;
import mpj2prv.internal.timeline.index.IndexBuilder;
import mpj2prv.internal.timeline.index.IndexKeeper;
import mpj2prv.internal.timeline.view.Choices;
import mpj2prv.internal.timeline.view.Figure;
import mpj2prv.internal.timeline.view.Fold;
import mpj2prv.internal.timeline.view.PngSurface;
import mpj2prv.internal.timeline.view.SavedPage;
import mpj2prv.internal.timeline.view.Server;

final class ViewCommand implements Command {
    private static final List<String> ENDINGS = List.of(".html", ".png", ".svg");

    private final Choices choices = new Choices();
    private final Resources resources = new Resources();
    private Path input;
    private Path output;
    private int port;

    @Override
    public String usage() {
        return "view TRACE|RUN_FOLDER [-o FILE.html|.png|.svg] [options]";
    }

    @Override
    public String summary() {
        return "Shows the timeline: served to a browser, or written to a file.";
    }

    @Override
    public List<Option> options() {
        List<Option> options = new ArrayList<>(List.of(
                Option.valued(
                        "-o",
                        "FILE",
                        "write a page (.html) or a figure (.png, .svg) instead of serving",
                        this::setOutput),
                Option.valued(
                        "-port",
                        "N",
                        "serve on this port (default: any that is free)",
                        text -> port = Values.integer(text, 0, 65_535))));
        options.addAll(choices.cut.rangeOptions());
        options.addAll(List.of(
                choices.cut.tasksOption(),
                Option.valued(
                        "-fold",
                        "LEVEL",
                        "one row per thread (default), task or node",
                        text -> choices.fold = Fold.named(text)),
                Option.valued(
                        "-colour -color",
                        "WHAT",
                        "state (default), mpi, function, or an event type",
                        text -> choices.colouring = text),
                Option.valued(
                        "-marks",
                        "WHAT",
                        "the events to mark: all (default), none, or a type",
                        text -> choices.marks = text),
                Option.flag("-no-messages", "draw no arrows", () -> choices.cut.messages = false)));
        options.addAll(resources.options());
        return options;
    }

    private void setOutput(String name) {
        output = Path.of(name);
        if (ENDINGS.stream().noneMatch(this::writes)) {
            throw new IllegalArgumentException("expected a name that ends in .html, .png or .svg");
        }
    }

    private boolean writes(String ending) {
        return output.toString().toLowerCase(Locale.ROOT).endsWith(ending);
    }

    @Override
    public void operand(String word) {
        if (input != null) {
            throw Failure.usage(word + ": view shows one trace at a time");
        }
        input = Path.of(word);
    }

    @Override
    public int run(Terminal terminal) {
        if (input == null) {
            throw Failure.usage("no trace given: mpj2prv " + usage());
        }
        choices.cut.validate();
        if (output != null) {
            WholeFile.checkWritable(output);
            if (writes(".png")) {
                PngSurface.checkFonts(output);
            }
        }
        choices.title = String.valueOf(input.toAbsolutePath().normalize().getFileName());
        Budget budget = resources.budget(terminal, 1, 1);
        Path spillFolder = Resources.spillFolder(terminal);
        try (TraceInput trace = TraceInput.of(input, resources, terminal);
                IndexKeeper keeper = new IndexKeeper(
                        trace.path(), Models.roles(), new IndexBuilder(budget, spillFolder), terminal)) {
            choices.run = trace.isRun() ? Optional.of(input) : Optional.empty();
            keeper.use(choices::validate);
            if (output == null) {
                serve(keeper, terminal);
                return 0;
            }
            byte[] file = keeper.use(index -> {
                if (writes(".html")) {
                    return SavedPage.of(index, choices, report(index.trace(), terminal));
                }
                Figure figure = new Figure(index, choices);
                return writes(".png") ? figure.png() : figure.svg();
            });
            WholeFile.write(output, out -> out.write(file));
            return 0;
        }
    }

    private String report(TraceFile trace, Terminal terminal) {
        StringBuilder text = new StringBuilder();
        Scope scope = new Scope(trace.header(), choices.cut.from, choices.cut.to, choices.cut.tasks);
        RankContext.run(
                resources,
                terminal,
                new Ranks(),
                context -> text.append(
                        ReportText.of(Analysis.run(new ParsedTrace(trace, context), choices.title, scope, context)
                                .orElseThrow())));
        return text.toString();
    }

    private void serve(IndexKeeper keeper, Terminal terminal) {
        CompletableFuture<Void> stopped = new CompletableFuture<>();
        Termination termination = new Termination(() -> stopped.complete(null));
        try (termination;
                Server server = new Server(keeper, choices, port)) {
            terminal.out().println(server.address());
            terminal.out().flush();
            terminal.say("open that address in a browser; Ctrl-C stops. From another machine, first run:\n  ssh -N -L "
                    + server.port() + ":127.0.0.1:" + server.port() + " " + System.getProperty("user.name") + "@"
                    + Machine.name());
            stopped.join();
        }
    }
}
