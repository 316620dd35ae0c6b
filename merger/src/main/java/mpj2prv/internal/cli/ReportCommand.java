package mpj2prv.internal.cli;

import java.util.ArrayList;
import java.util.List;
import mpj2prv.internal.analysis.report.Analysis;
import mpj2prv.internal.analysis.report.Report;
import mpj2prv.internal.analysis.report.ReportJson;
import mpj2prv.internal.analysis.report.ReportText;
import mpj2prv.internal.analysis.report.Scope;
import mpj2prv.internal.merge.edit.Span;
import mpj2prv.internal.merge.options.InputOptions;
import mpj2prv.internal.runtime.base.Json;
import mpj2prv.internal.runtime.base.Terminal;
import mpj2prv.internal.runtime.cluster.Invocation;
import mpj2prv.internal.runtime.options.Option;
import mpj2prv.internal.trace.MergedTrace;

final class ReportCommand implements Command {
    private final Inputs inputs;
    private boolean json;
    private boolean weak;

    ReportCommand(Invocation invocation) {
        inputs = new Inputs(invocation);
    }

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
        return inputs.options(
                List.of(
                        Option.flag("-weak", "the runs' work grows with their threads", () -> weak = true),
                        Option.flag("-json", "write JSON", () -> json = true)),
                inputs.narrowing());
    }

    @Override
    public void operand(String word) {
        inputs.options.input.addOperand(word);
    }

    @Override
    public int run(Terminal terminal) {
        List<InputOptions> all = inputs.each();
        inputs.onRanks((context, ending) -> {
            List<Report> reports = new ArrayList<>();
            for (InputOptions input : all) {
                MergedTrace trace = inputs.open(input, context);
                Span span = Span.of(inputs.options.cut, trace, context.ranks());
                Scope scope = new Scope(trace.definitions().header(), span.from(), span.to(), inputs.options.cut.tasks);
                Analysis.run(trace, input.name().toString(), scope, context).ifPresent(reports::add);
                inputs.close(trace, context);
            }
            if (context.ranks().isRoot()) {
                terminal.out().print(text(reports));
            }
        });
        return 0;
    }

    private String text(List<Report> reports) {
        if (reports.size() == 1) {
            return json ? Json.of(out -> ReportJson.write(out, reports.get(0))) : ReportText.of(reports.get(0));
        }
        return json ? Json.of(out -> ReportJson.writeSeries(out, reports, weak)) : ReportText.ofSeries(reports, weak);
    }
}
