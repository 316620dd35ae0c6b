package mpj2prv.internal.analysis.report;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import mpj2prv.internal.analysis.account.Books;
import mpj2prv.internal.analysis.account.Devices;
import mpj2prv.internal.analysis.activity.Activity;
import mpj2prv.internal.analysis.activity.Contexts;
import mpj2prv.internal.analysis.activity.Figures;
import mpj2prv.internal.analysis.activity.ThreadLog;
import mpj2prv.internal.analysis.activity.ThreadTimes;
import mpj2prv.internal.analysis.activity.Traffic;
import mpj2prv.internal.runtime.ranks.Ranks;
import mpj2prv.internal.runtime.threads.PerWorker;

/** The sums of all ranks. They are complete on rank 0 only. */
final class RunTotals {
    private record OfThreads(IntList threads, List<ThreadTimes> times) implements Serializable {}

    final Figures figures = new Figures();
    final Contexts contexts;
    final TableSums tables;
    final Books books;
    final List<Devices.Busy> devices;

    /** By thread. */
    final ThreadTimes[] times;

    /** The folds have not counted the messages {@code withinTasks}. All ranks call this together. */
    RunTotals(
            Activity activity,
            Contexts contexts,
            List<Traffic> withinTasks,
            PerWorker<Books> ofWorkers,
            List<Devices.Busy> devices) {
        this.contexts = contexts;
        this.devices = devices;
        tables = new TableSums(activity.vocabulary);
        books = ofWorkers.sum(Books::add).orElseGet(() -> new Books(contexts, false));
        times = new ThreadTimes[activity.scope.header.threads()];
        Arrays.fill(times, new ThreadTimes());
        withinTasks.forEach(traffic -> figures.add(traffic.figures));
        activity.folds().forEach(fold -> figures.add(fold.figures));
        List<ThreadLog> logs = activity.ownLogs();
        logs.forEach(tables::add);
        OfThreads own = new OfThreads(
                IntArrayList.toList(logs.stream().mapToInt(log -> log.thread)),
                logs.stream().map(log -> log.times).toList());
        add(own);
        Ranks ranks = activity.context.ranks();
        ranks.sendToRoot(figures, figures::add);
        ranks.sendToRoot(tables, tables::add);
        ranks.sendToRoot(books, books::add);
        ranks.sendToRoot(own, this::add);
    }

    private void add(OfThreads some) {
        for (int i = 0; i < some.threads.size(); i++) {
            times[some.threads.getInt(i)] = some.times.get(i);
        }
    }
}
