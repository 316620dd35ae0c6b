package mpj2prv.internal.edit;

import mpj2prv.internal.base.Failure;
import mpj2prv.internal.base.Units;
import mpj2prv.internal.options.CutOptions;
import mpj2prv.internal.plan.Job;
import mpj2prv.internal.plan.Layout;
import mpj2prv.internal.plan.Task;
import mpj2prv.internal.runs.MessageOutput;
import mpj2prv.internal.runs.MessageRuns;
import mpj2prv.internal.runs.RankRuns;
import mpj2prv.internal.runs.TaskOutput;
import mpj2prv.internal.runs.TaskRuns;
import mpj2prv.internal.translate.Catalog;
import mpj2prv.internal.translate.Pass;
import mpj2prv.internal.translate.TimeMap;
import mpj2prv.internal.translate.Translation;

/** The translation whose results are written. A whole merge goes straight into the runs. */
public final class FinalPass extends Pass {
    private final Job job;
    private final Layout layout;
    private final Catalog catalog;
    private final RankRuns runs;
    private final Clocks clocks;
    private final Span span;
    private final CutOptions cut;

    public FinalPass(Translation translation, RankRuns runs, Clocks clocks, Span span) {
        super(translation.job().ranks());
        job = translation.job();
        layout = translation.plan().layout();
        catalog = translation.catalog();
        this.runs = runs;
        this.clocks = clocks;
        this.span = span;
        cut = job.options().cut;
    }

    @Override
    public TaskOutput newOutput() {
        TaskRuns output = new TaskRuns(job, runs);
        return cut.isPartial() ? new TaskCutter(output, cut, span, layout, catalog) : output;
    }

    public MessageOutput newMessageOutput() {
        MessageOutput output = new MessageRuns(job, runs);
        return cut.cutsTime() ? new MessageCutter(output, span) : output;
    }

    @Override
    public boolean pairs(int sender, int receiver) {
        return cut.messages && layout.keeps(sender) && layout.keeps(receiver);
    }

    @Override
    public TimeMap timeMap(Task task) {
        return clocks.of(task);
    }

    /** Of the trace that is written. All ranks call this together. */
    public long endTime() {
        long end = job.ranks().max(findings().endTime());
        if (span.from() > 0 && span.from() >= end) {
            throw new Failure(
                    "the cut starts at " + Units.time(span.from()) + ", but the run ends at " + Units.time(end));
        }
        return span.clip(end);
    }
}
