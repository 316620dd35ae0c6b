package mpj2prv.internal.cli;

import java.util.List;
import java.util.Optional;
import mpj2prv.internal.engine.Purpose;
import mpj2prv.internal.engine.TraceInput;
import mpj2prv.internal.merge.options.InputOptions;
import mpj2prv.internal.runtime.cluster.Invocation;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.options.Option;
import mpj2prv.internal.trace.TraceRecords;
import mpj2prv.internal.verify.TraceCheck;
import mpj2prv.internal.verify.Verdict;

final class CheckCommand extends Command {

    private boolean strict;

    CheckCommand() {
        super(
                "check TRACE|RUN_FOLDER... [options]",
                "Tells whether a trace is well formed, sorted, and consistent with its header.");
    }

    @Override
    List<Option> options() {
        return withShared(
                List.of(Option.flag(
                        "-strict", "count warnings, such as unsorted lines, as faults", () -> strict = true)),
                List.of());
    }

    @Override
    void run(Invocation invocation) {
        List<InputOptions> all = inputs("no trace given");
        onRanks(invocation, (context, ending) -> {
            Inputs inputs = new Inputs(options, context);
            boolean passed = true;
            for (InputOptions input : all) {
                TraceInput source = inputs.open(input, Purpose.VERIFY);
                TraceRecords trace = inputs.recordsOf(source);
                Optional<Verdict> verdict = TraceCheck.of(trace, input.name(), strict, context.ranks());
                inputs.close(source, trace);
                passed &= print(verdict, context);
            }
            if (!passed) {
                throw Failure.silent(Failure.FAILED);
            }
        });
    }
}
