package mpj2prv.internal.analysis.report;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import mpj2prv.internal.analysis.activity.Activity;
import mpj2prv.internal.analysis.activity.Contexts;
import mpj2prv.internal.analysis.activity.Figures;
import mpj2prv.internal.analysis.activity.Recorder;
import mpj2prv.internal.analysis.activity.ThreadTimes;
import mpj2prv.internal.analysis.activity.Traffic;
import mpj2prv.internal.runtime.ranks.Ranks;

/** The sums of all ranks. They are complete on rank 0 only. */
final class RunTotals {
    /** What one fold knows of its threads. */
    private record OfFold(Contexts contexts, IntList threads, List<ThreadTimes> times) implements Serializable {}

    final Figures figures = new Figures();
    final Contexts contexts;
    final TableSums tables;

    /** By thread. */
    final ThreadTimes[] times;

    /** For each thread that has records, a table from its fold's context numbers to those of rank 0. */
    final int[][] contextNumbers;

    /** The folds have not counted the messages {@code withinTasks}. All ranks call this together. */
    RunTotals(Activity activity, List<Traffic> withinTasks) {
        contexts = new Contexts(activity.vocabulary);
        tables = new TableSums(activity.vocabulary);
        times = new ThreadTimes[activity.scope.header.threads()];
        Arrays.setAll(times, unused -> new ThreadTimes());
        contextNumbers = new int[times.length][];

        withinTasks.forEach(traffic -> figures.add(traffic.figures));
        List<OfFold> folds = new ArrayList<>();
        for (Recorder fold : activity.folds()) {
            figures.add(fold.figures);
            fold.logs.forEach(tables::add);
            folds.add(new OfFold(
                    fold.contexts,
                    IntArrayList.toList(fold.logs.stream().mapToInt(log -> log.thread)),
                    fold.logs.stream().map(log -> log.times).toList()));
        }
        folds.forEach(this::add);
        Ranks ranks = activity.context.ranks();
        ranks.sendToRoot(figures, figures::add);
        ranks.sendToRoot(tables, tables::add);
        ranks.sendToRoot(folds, more -> more.forEach(this::add));
    }

    private void add(OfFold fold) {
        int[] numbers = contexts.add(fold.contexts);
        for (int i = 0; i < fold.threads.size(); i++) {
            contextNumbers[fold.threads.getInt(i)] = numbers;
            times[fold.threads.getInt(i)] = fold.times.get(i);
        }
    }
}
