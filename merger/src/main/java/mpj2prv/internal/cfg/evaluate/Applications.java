package mpj2prv.internal.cfg.evaluate;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import mpj2prv.internal.cfg.language.CfgWindow;
import mpj2prv.internal.cfg.semantic.Combination;
import mpj2prv.internal.cfg.semantic.ObjectLevel;
import mpj2prv.internal.cfg.semantic.Timeline;
import mpj2prv.internal.runtime.job.ChainExchange;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.runtime.ranks.Ranks;
import mpj2prv.internal.runtime.store.Chain;
import mpj2prv.internal.runtime.store.Series;
import mpj2prv.internal.runtime.threads.Budget;
import mpj2prv.internal.trace.Header;
import mpj2prv.internal.trace.segments.Trace;

/**
 * Combines the timelines of each application's tasks, which lie on all ranks. The time is cut into slices. Each task writes its
 * intervals for each slice, with the one that is in force at its begin, so the slices can be combined side by side. The result
 * does not depend on their number.
 */
final class Applications {
    private static final int SLICES_PER_THREAD = 8;
    private static final int MOST_CHAINS = 1 << 18;
    private static final int LEAST_BYTES_PER_CHAIN = 1 << 10;

    private final RankContext context;
    private final Header header;
    private final int slices;
    private final int blockBytes;

    /** By slice and task. */
    private final Chain[] ofTasks;

    /** All ranks call this together. */
    private Applications(Trace trace, long storedBytes) {

        context = trace.context();
        header = trace.definitions().header();
        long wanted = (long) SLICES_PER_THREAD
                * context.agreeOnBudget().threads()
                * context.ranks().size();
        slices = Budget.clamp(
                Math.min(
                        Math.min(wanted, header.endTime()),
                        Math.max(2, Math.min(MOST_CHAINS, storedBytes / LEAST_BYTES_PER_CHAIN) / header.tasks())),
                1,
                MOST_CHAINS);
        blockBytes = Series.blockBytes(
                context.budget(), (long) header.tasks() * context.workers().count());
        ofTasks = Evaluation.newChains(context, slices * header.tasks());
    }

    /** Returns the parts of each application's timeline, which only rank 0 has filled. All ranks call this together. */
    static List<List<Chain>> combine(
            Trace trace, long storedBytes, IntFunction<Timeline> tasks, CfgWindow.Chosen<Combination> combination) {
        Applications all = new Applications(trace, storedBytes);
        Evaluation.forEachObject(trace, ObjectLevel.TASK, (worker, task) -> all.cut(task, tasks.apply(task)));
        return all.combine(combination);
    }

    private long beginOf(int slice) {
        return slice == slices ? header.endTime() : header.endTime() / slices * slice;
    }

    private void cut(int task, Timeline timeline) {
        for (int slice = 0; slice < slices; slice++) {
            StoredTimeline.Writer out = new StoredTimeline.Writer(ofTasks[slice * header.tasks() + task], blockBytes);
            for (long end = beginOf(slice + 1); ; timeline.next()) {
                out.add(timeline.begin, timeline.value);
                if (timeline.end >= end) {
                    break;
                }
            }
            out.finish();
        }
    }

    private List<List<Chain>> combine(CfgWindow.Chosen<Combination> combination) {
        Ranks ranks = context.ranks();
        int first = ranks.firstShareOf(ranks.rank(), slices);
        ChainExchange.collect(
                ranks, index -> ofTasks[index], rank -> ranks.firstShareOf(rank, slices) * header.tasks());
        Chain[] parts = Evaluation.newChains(context, header.applications() * slices);
        context.workers().forEach(ranks.firstShareOf(ranks.rank() + 1, slices) - first, (worker, index) -> {
            for (int application = 0; application < header.applications(); application++) {
                combine(first + index, application, combination, parts[application * slices + first + index]);
            }
        });
        Evaluation.sendToRoot(ranks, parts);
        return IntStream.range(0, header.applications())
                .mapToObj(application -> Arrays.asList(parts).subList(application * slices, (application + 1) * slices))
                .toList();
    }

    private void combine(int slice, int application, CfgWindow.Chosen<Combination> combination, Chain part) {
        long end = beginOf(slice + 1);
        int first = slice * header.tasks() + header.firstTaskOf(application);
        List<Chain> own = Arrays.asList(ofTasks).subList(first, first + header.tasksOf(application));
        Timeline combined = combination
                .function()
                .open(
                        own.stream()
                                .map(chain -> new StoredTimeline(List.of(chain), end))
                                .toArray(Timeline[]::new),
                        combination.parameters());
        StoredTimeline.Writer out = new StoredTimeline.Writer(part, Integer.MAX_VALUE);
        // The first interval began in the slice before.
        if (slice == 0) {
            out.add(0, combined.value);
        }
        while (combined.end < end) {
            combined.next();
            out.add(combined.begin, combined.value);
        }
        out.finish();
        own.forEach(Chain::release);
    }
}
