package mpj2prv.internal.timeline.draw;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import mpj2prv.internal.analysis.replay.Lateness;
import mpj2prv.internal.analysis.report.Report;
import mpj2prv.internal.timeline.index.Cover;
import mpj2prv.internal.timeline.index.Layer;
import mpj2prv.internal.timeline.index.Ranking;
import mpj2prv.internal.timeline.index.TraceIndex;
import mpj2prv.internal.timeline.index.Window;

/** Who waited for whom, and the critical path. It gives only what the report trusts. */
public record Causes(TraceIndex index, Report.Causes trusted) {
    private static final List<Lateness> KINDS = List.of(Lateness.values());

    /** {@code partnerTime} is when the partner began the call that ended the wait. */
    public record Waited(int thread, long begin, long end, Lateness lateness, int partner, long partnerTime) {
        /** An array, because there are many. */
        public List<Object> json() {
            String kind = switch (lateness) {
                case SENDER -> "Late sender";
                case RECEIVER -> "Late receiver";
                case MEMBER -> "Late member";
                case ROOT -> "Late root";
                case LOCK -> "Lock";
            };
            return List.of(thread, begin, end - begin, kind, partner, partnerTime - end);
        }
    }

    /** The path runs on that thread for that share of the time. */
    public record Stretch(int thread, long begin, long end, double share) {
        public List<Object> json() {
            return List.of(thread, begin, end - begin, (float) share);
        }
    }

    public static int kindOf(Lateness lateness) {
        return KINDS.indexOf(lateness);
    }

    /** The longest of those that share some time with the window, by falling length. */
    public List<Waited> waits(Window window, IntPredicate threads, int most) {
        Optional<Layer> layer = index.layer(Layer.WAITS);
        List<Waited> waits = new ArrayList<>();
        IntPredicate chosen = thread -> window.holds(thread) && threads.test(thread);
        new Ranking(index, layer.stream().toList(), kind -> true, chosen)
                .longest(window.from(), window.to(), most)
                .forEach(wait -> waits.add(new Waited(
                        wait.thread(),
                        wait.begin(),
                        wait.end(),
                        KINDS.get((int) wait.value()),
                        wait.partner(),
                        wait.partnerTime())));
        return waits;
    }

    /** In order of time. Stretches shorter than {@code grain} may be summed, and longer ones too if they exceed {@code most}. */
    public List<Stretch> path(Cover.Audience audience, long from, long to, long grain, int most) {
        List<Layer> layers = trusted.criticalPath().flatMap(path -> index.layer(Layer.PATH)).stream()
                .toList();
        List<Stretch> path = new ArrayList<>();
        new Cover(index, layers, from, to, audience, grain, most)
                .drawOn(
                        (layer, pieces, threads, bin) -> {
                            for (int row = 0; row < pieces.size(); row++) {
                                if (pieces.begin(row) < to && pieces.end(row) > from) {
                                    path.add(new Stretch(
                                            pieces.thread(row),
                                            pieces.begin(row),
                                            pieces.end(row),
                                            pieces.density(row)));
                                }
                            }
                        },
                        false);
        path.sort(Comparator.comparingLong(Stretch::begin).thenComparingInt(Stretch::thread));
        return path;
    }
}
