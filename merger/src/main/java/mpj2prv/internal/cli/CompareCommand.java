package mpj2prv.internal.cli;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import mpj2prv.internal.analysis.activity.Vocabulary;
import mpj2prv.internal.analysis.report.Comparison;
import mpj2prv.internal.analysis.report.Question;
import mpj2prv.internal.analysis.report.Report;
import mpj2prv.internal.merge.options.InputOptions;
import mpj2prv.internal.runtime.cluster.Invocation;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.numbers.Units;
import mpj2prv.internal.runtime.options.Option;
import mpj2prv.internal.runtime.text.Json;
import mpj2prv.internal.trace.CutOptions;

final class CompareCommand extends AnalysisCommand {

    private OptionalDouble mostSlowdown = OptionalDouble.empty();

    CompareCommand() {
        super(
                "compare A B [options]",
                "Says what changed from one run or trace to another, and where the time differs.");
        extras.add(Question.Extra.PATHS);
    }

    @Override
    List<Option> options() {
        return analysisOptions(
                "call, caller, function, region (default: these four), sample, line, path or an event type",
                Option.valued(
                        "-fail-if-slower",
                        "PERCENT",
                        "exit with 1 if the focus of B is longer by more than this, such as 5%",
                        this::setMostSlowdown));
    }

    private void setMostSlowdown(String text) {
        // A bare 0.05 could mean a fraction as well as a percentage.
        if (!text.matches("\\d+(\\.\\d+)? ?%|[1-9]\\d*|0")) {
            throw new IllegalArgumentException("expected a percentage, such as 5% or 0.5%");
        }
        mostSlowdown = OptionalDouble.of(Double.parseDouble(text.replace("%", "")) / 100);
    }

    private void judge(double slowdown) {
        if (Double.isNaN(slowdown)) {
            throw new Failure("-fail-if-slower: A has no time to compare with");
        }
        if (slowdown > mostSlowdown.orElseThrow()) {
            throw new Failure("B is slower than A by " + Units.decimal(100 * slowdown, 2)
                    + "%, which is more than -fail-if-slower allows");
        }
    }

    @Override
    void run(Invocation invocation) {
        List<InputOptions> both = twoInputs("two runs or traces are needed");
        if (mostSlowdown.isPresent() && (options.cut.from > 0 || options.cut.to != CutOptions.NO_END)) {
            throw Failure.usage(
                    "-fail-if-slower: -from and -to give both runs one length; choose the same work with -iterations or -between");
        }
        List<String> wanted = tables.isEmpty() ? Vocabulary.STANDARD : List.copyOf(tables);
        onRanks(invocation, (context, ending) -> {
            Optional<Report> a = report(both.get(0), wanted, Optional.empty(), context);
            Optional<Report> b = report(both.get(1), wanted, Optional.empty(), context);
            if (context.ranks().isRoot()) {
                Comparison comparison = new Comparison(a.orElseThrow(), b.orElseThrow());
                context.terminal().out().print(json ? Json.of(comparison.json()) : comparison.text(whole));
                context.terminal().out().flush();
                mostSlowdown.ifPresent(unused -> judge(comparison.slowdown()));
            }
        });
    }
}
