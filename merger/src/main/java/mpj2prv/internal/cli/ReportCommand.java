package mpj2prv.internal.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import mpj2prv.internal.base.Failure;
import mpj2prv.internal.base.Json;
import mpj2prv.internal.base.Terminal;
import mpj2prv.internal.options.CutOptions;
import mpj2prv.internal.options.Option;
import mpj2prv.internal.options.Resources;
import mpj2prv.internal.paraver.Trace;
import mpj2prv.internal.report.Report;
import mpj2prv.internal.report.ReportJson;
import mpj2prv.internal.report.ReportText;

final class ReportCommand implements Command {
    private final List<Path> inputs = new ArrayList<>();
    private final CutOptions part = new CutOptions();
    private final Resources resources = new Resources();
    private boolean json;
    private boolean weak;

    @Override
    public String usage() {
        return "report TRACE|RUN_FOLDER... [options]";
    }

    @Override
    public String summary() {
        return "Gives a run's efficiency and where its time went; of several runs, the scaling table.";
    }

    @Override
    public List<Option> options() {
        List<Option> options = new ArrayList<>(part.rangeOptions());
        options.add(part.tasksOption());
        options.add(Option.flag("-weak", "the runs' work grows with their threads", () -> weak = true));
        options.add(Option.flag("-json", "write JSON", () -> json = true));
        options.addAll(resources.options());
        return options;
    }

    @Override
    public void operand(String word) {
        inputs.add(Path.of(word));
    }

    @Override
    public int run(Terminal terminal) {
        if (inputs.isEmpty()) {
            throw Failure.usage("no trace given: mpj2prv " + usage());
        }
        part.validate();
        List<Report> reports =
                inputs.stream().map(input -> report(input, terminal)).toList();
        Report first = reports.get(0);
        if (reports.size() == 1) {
            terminal.out().print(json ? Json.of(out -> ReportJson.write(out, first)) : ReportText.of(first));
        } else if (json) {
            terminal.out().print(Json.of(out -> ReportJson.writeSeries(out, reports, weak)));
        } else {
            terminal.out().print(ReportText.ofSeries(reports, weak));
        }
        return 0;
    }

    private Report report(Path input, Terminal terminal) {
        try (TraceInput trace = TraceInput.of(input, resources, terminal)) {
            return Report.of(
                    Trace.open(trace.path()),
                    input.toString(),
                    part,
                    resources.budget(terminal, 1, 1),
                    Resources.spillFolder(terminal));
        }
    }
}
