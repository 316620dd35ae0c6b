package mpj2prv.internal.edit;

import java.util.Arrays;
import java.util.List;
import mpj2prv.internal.base.Failure;
import mpj2prv.internal.base.Tally;
import mpj2prv.internal.match.Halves;
import mpj2prv.internal.options.CutOptions;
import mpj2prv.internal.plan.Job;
import mpj2prv.internal.plan.Task;
import mpj2prv.internal.runs.Actor;
import mpj2prv.internal.runs.Reference;
import mpj2prv.internal.runs.TaskOutput;
import mpj2prv.internal.translate.Pass;
import mpj2prv.internal.translate.TimeMap;
import mpj2prv.internal.translate.Translation;

/** {@code -between}: a pass that finds when the first thread meets one event, and the last thread the other. */
final class Markers extends Pass {
    private static final long NEVER = Long.MAX_VALUE;

    private final List<CutOptions.Marker> markers;
    private final Clocks clocks;
    private long from = NEVER;
    private long to = -1;

    private Markers(Job job, Clocks clocks) {
        super(job.ranks());
        markers = job.options().cut.markers;
        this.clocks = clocks;
    }

    static Span find(Translation translation, Clocks clocks) {
        Job job = translation.job();
        Markers pass = new Markers(job, clocks);
        translation.run(pass, new Halves(job, translation.plan()), new Tally());
        long from = -job.ranks().max(-pass.from);
        long to = job.ranks().max(pass.to);
        if (from == NEVER) {
            throw new Failure("-between: no thread has the event " + pass.markers.get(0));
        }
        if (to <= from) {
            throw new Failure(
                    "-between: no thread has the event " + pass.markers.get(1) + " after " + pass.markers.get(0));
        }
        return new Span(from, to);
    }

    private synchronized void add(long start, long end) {
        from = Math.min(from, start);
        to = Math.max(to, end == NEVER ? -1 : end);
    }

    @Override
    public TaskOutput newOutput() {
        CutOptions.Marker first = markers.get(0);
        CutOptions.Marker second = markers.get(1);
        return new Discard() {
            private long[] starts;
            private long[] ends;

            @Override
            public void start(Task task, Tally tally) {
                starts = new long[task.threads().size()];
                Arrays.fill(starts, NEVER);
                ends = starts.clone();
            }

            @Override
            public void event(long actor, long time, int type, long value, Reference reference) {
                int thread = Actor.thread(actor);
                if (reference != Reference.NONE) {
                    return;
                }
                if (type == first.type() && value == first.value() && starts[thread] == NEVER) {
                    starts[thread] = time;
                    ends[thread] = NEVER;
                } else if (type == second.type() && value == second.value() && ends[thread] == NEVER) {
                    ends[thread] = time;
                }
            }

            @Override
            public void finish(long lastTime) {
                for (int thread = 0; thread < starts.length; thread++) {
                    add(starts[thread], ends[thread]);
                }
            }
        };
    }

    @Override
    public boolean pairs(int sender, int receiver) {
        return false;
    }

    @Override
    public TimeMap timeMap(Task task) {
        return clocks.of(task);
    }
}
