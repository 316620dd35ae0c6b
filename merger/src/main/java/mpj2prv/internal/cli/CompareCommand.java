package mpj2prv.internal.cli;

import java.util.List;
import java.util.Optional;
import mpj2prv.internal.analysis.activity.Vocabulary;
import mpj2prv.internal.analysis.report.Comparison;
import mpj2prv.internal.analysis.report.Report;
import mpj2prv.internal.merge.options.InputOptions;
import mpj2prv.internal.runtime.cluster.Invocation;
import mpj2prv.internal.runtime.options.Option;
import mpj2prv.internal.runtime.text.Json;

final class CompareCommand extends AnalysisCommand {

    CompareCommand() {
        super("compare A B [options]", "Shows where the time of two runs or traces differs, largest first.");
    }

    @Override
    List<Option> options() {
        return analysisOptions(
                "call, caller, function, region (default: these four), sample, line, path or an event type");
    }

    @Override
    void run(Invocation invocation) {
        List<InputOptions> both = twoInputs("two runs or traces are needed");
        List<String> wanted = tables.isEmpty() ? Vocabulary.STANDARD : List.copyOf(tables);
        onRanks(invocation, (context, ending) -> {
            Optional<Report> a = report(both.get(0), wanted, Optional.empty(), context);
            Optional<Report> b = report(both.get(1), wanted, Optional.empty(), context);
            if (context.ranks().isRoot()) {
                Comparison comparison = new Comparison(a.orElseThrow(), b.orElseThrow());
                context.terminal().out().print(json ? Json.of(comparison.json()) : comparison.text(whole));
            }
        });
    }
}
