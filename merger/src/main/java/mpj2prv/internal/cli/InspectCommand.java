package mpj2prv.internal.cli;

import java.util.List;
import mpj2prv.internal.analysis.report.Contents;
import mpj2prv.internal.engine.Purpose;
import mpj2prv.internal.engine.TraceInput;
import mpj2prv.internal.formats.paraver.TraceFile;
import mpj2prv.internal.merge.Inspection;
import mpj2prv.internal.runtime.cluster.Invocation;
import mpj2prv.internal.runtime.options.Option;
import mpj2prv.internal.runtime.text.Json;
import mpj2prv.internal.trace.TraceRecords;

final class InspectCommand extends Command {

    private boolean json;

    InspectCommand() {
        super(
                "inspect RUN_FOLDER|-f TRACE.mpits|TRACE [options]",
                "Tells what a run holds, what is wrong with it and what its merge needs; or what a trace holds. Writes nothing.");
    }

    @Override
    List<Option> options() {
        return withShared(List.of(Option.flag("-json", "write JSON", () -> json = true)), List.of());
    }

    @Override
    void run(Invocation invocation) {

        options.validate();
        options.input.salvage = true;
        boolean isTrace = options.input.trace(TraceFile::isNamed).isPresent();
        onRanks(invocation, (context, ending) -> {
            Inputs inputs = new Inputs(options, context);
            if (isTrace) {
                TraceInput source = inputs.open(options.input, Purpose.ANALYSE);
                TraceRecords trace = inputs.recordsOf(source);
                Contents.of(trace, context.ranks())
                        .ifPresent(
                                found -> context.terminal().out().print(json ? Json.of(found.json()) : found.text()));
                inputs.close(source, trace);
            } else {
                Inspection.run(options, context, json);
            }
        });
    }
}
