package mpj2prv.internal.merge.edit;

import mpj2prv.internal.merge.plan.Layout;
import mpj2prv.internal.merge.plan.MergeJob;
import mpj2prv.internal.merge.plan.Plan;
import mpj2prv.internal.merge.plan.Task;
import mpj2prv.internal.merge.translate.Catalog;
import mpj2prv.internal.merge.translate.Pass;
import mpj2prv.internal.merge.translate.TimeMap;
import mpj2prv.internal.merge.translate.Translation;
import mpj2prv.internal.trace.CutOptions;
import mpj2prv.internal.trace.segments.MessageOutput;
import mpj2prv.internal.trace.segments.MessageSegments;
import mpj2prv.internal.trace.segments.RankSegments;
import mpj2prv.internal.trace.segments.TaskOutput;
import mpj2prv.internal.trace.segments.TaskSegments;

/** The translation whose results are written. A whole merge goes straight into the segments. */
public final class FinalPass extends Pass {
    private final MergeJob job;
    private final Plan plan;
    private final Layout layout;
    private final Catalog catalog;
    private final RankSegments segments;
    private final Clocks clocks;
    private final Span span;
    private final CutOptions cut;

    public FinalPass(Translation translation, RankSegments segments, Clocks clocks, Span span) {
        super(translation.job().ranks());
        job = translation.job();
        plan = translation.plan();
        layout = plan.layout();
        catalog = translation.catalog();
        this.segments = segments;
        this.clocks = clocks;
        this.span = span;
        cut = job.options().cut;
    }

    @Override
    public TaskOutput newOutput() {
        TaskSegments output = new TaskSegments(job.context(), segments);
        return cut.isPartial() ? new TaskCutter(output, cut, span, layout, catalog.roles()) : output;
    }

    public MessageOutput newMessageOutput() {
        MessageOutput output = new MessageSegments(job.context(), segments);
        return cut.cutsTime() ? new MessageCutter(output, span) : output;
    }

    @Override
    public boolean pairs(int sender, int receiver) {
        return cut.messages && layout.keeps(sender) && layout.keeps(receiver);
    }

    /** A repaired clock is read in order of time, by one worker. */
    @Override
    public int lanesOf(Task task) {
        return clocks == Clocks.UNCHANGED ? plan.lanesOf(task.index()) : 1;
    }

    @Override
    public boolean reads(Task task) {
        return layout.keeps(task.index());
    }

    @Override
    public long endOfCut() {
        return span.to();
    }

    @Override
    public TimeMap timeMap(Task task) {
        return clocks.of(task.index());
    }

    /** Of the trace that is written. All ranks call this together. */
    public long endTime() {
        return span.lengthIn(job.ranks().max(findings().endTime()));
    }
}
