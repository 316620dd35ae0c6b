package mpj2prv.internal.cli;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import mpj2prv.internal.analysis.activity.Vocabulary;
import mpj2prv.internal.analysis.report.Comparison;
import mpj2prv.internal.analysis.report.Report;
import mpj2prv.internal.merge.options.InputOptions;
import mpj2prv.internal.runtime.cluster.Invocation;
import mpj2prv.internal.runtime.diagnostics.Terminal;
import mpj2prv.internal.runtime.options.Option;
import mpj2prv.internal.runtime.text.Json;

final class CompareCommand implements Command {
    private final Inputs inputs;
    private final Set<String> tables = new LinkedHashSet<>();
    private boolean whole;
    private boolean json;

    CompareCommand(Invocation invocation) {
        inputs = new Inputs(invocation);
    }

    @Override
    public String usage() {
        return "compare A B [options]";
    }

    @Override
    public String summary() {
        return "Shows where the time of two runs or traces differs, largest first.";
    }

    @Override
    public List<Option> options() {
        return inputs.options(
                List.of(
                        Inputs.tableOption(
                                tables, "call, caller, function, region (default: these four) or an event type"),
                        Option.flag("-all", "show every table whole", () -> whole = true),
                        Option.flag("-json", "write JSON", () -> json = true)),
                inputs.narrowing());
    }

    @Override
    public void operand(String word) {
        inputs.options.input.addOperand(word);
    }

    @Override
    public int run(Terminal terminal) {
        List<InputOptions> both = inputs.two("two runs or traces are needed: mpj2prv " + usage());
        List<String> wanted = tables.isEmpty() ? Vocabulary.STANDARD : List.copyOf(tables);
        inputs.onRanks((context, ending) -> {
            Optional<Report> a = inputs.report(both.get(0), wanted, Optional.empty(), context);
            Optional<Report> b = inputs.report(both.get(1), wanted, Optional.empty(), context);
            if (context.ranks().isRoot()) {
                Comparison comparison = new Comparison(a.orElseThrow(), b.orElseThrow());
                terminal.out().print(json ? Json.of(comparison::write) : comparison.text(whole));
            }
        });
        return 0;
    }
}
