package mpj2prv.internal.analysis.report;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import mpj2prv.internal.analysis.activity.Activity;
import mpj2prv.internal.analysis.activity.Contexts;
import mpj2prv.internal.analysis.activity.Figures;
import mpj2prv.internal.analysis.activity.Recorder;
import mpj2prv.internal.analysis.activity.ThreadTimes;
import mpj2prv.internal.runtime.ranks.Ranks;

/** The sums of all ranks. They are complete on rank 0 only. */
final class RunTotals {
    /** What one fold knows of its threads. */
    private record OfFold(Contexts contexts, int[] threads, ThreadTimes[] times) implements Serializable {}

    final Figures figures = new Figures();
    final Contexts contexts;
    final TableSums tables;

    /** By thread. */
    final ThreadTimes[] times;

    /** For each thread that has records, a table from its fold's context numbers to those of rank 0. */
    final int[][] contextNumbers;

    /** {@code further} are figures besides those of the folds. All ranks call this together. */
    RunTotals(Activity activity, List<Figures> further) {
        contexts = new Contexts(activity.vocabulary);
        tables = new TableSums(activity.vocabulary);
        times = new ThreadTimes[activity.scope.header.threads()];
        Arrays.setAll(times, unused -> new ThreadTimes());
        contextNumbers = new int[times.length][];

        further.forEach(figures::add);
        List<OfFold> folds = new ArrayList<>();
        for (Recorder fold : activity.folds()) {
            figures.add(fold.figures);
            fold.logs.forEach(tables::add);
            folds.add(new OfFold(
                    fold.contexts,
                    fold.logs.stream().mapToInt(log -> log.thread).toArray(),
                    fold.logs.stream().map(log -> log.times).toArray(ThreadTimes[]::new)));
        }
        folds.forEach(this::add);
        Ranks ranks = activity.context.ranks();
        ranks.sendToRoot(figures, figures::add);
        ranks.sendToRoot(tables, tables::add);
        ranks.sendToRoot(folds, more -> more.forEach(this::add));
    }

    private void add(OfFold fold) {
        int[] numbers = contexts.add(fold.contexts);
        for (int i = 0; i < fold.threads.length; i++) {
            contextNumbers[fold.threads[i]] = numbers;
            times[fold.threads[i]] = fold.times[i];
        }
    }
}
