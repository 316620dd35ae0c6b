package mpj2prv.internal.analysis.report;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import mpj2prv.internal.analysis.activity.Activity;
import mpj2prv.internal.analysis.activity.Contexts;
import mpj2prv.internal.analysis.activity.Figures;
import mpj2prv.internal.analysis.activity.Recorder;
import mpj2prv.internal.analysis.activity.ThreadTimes;
import mpj2prv.internal.analysis.activity.Vocabulary;
import mpj2prv.internal.runtime.base.Packer;
import mpj2prv.internal.runtime.base.Unpacker;

/** The sums of all ranks, on rank 0. */
final class RunTotals {
    final Figures figures;
    final Contexts contexts;
    final TableSums tables;

    /** By thread. */
    final ThreadTimes[] times;

    /** For each thread that has records, the number here of each context of its fold. */
    final int[][] contextNumbers;

    private RunTotals(Vocabulary vocabulary) {
        figures = new Figures(vocabulary);
        contexts = new Contexts(vocabulary);
        tables = new TableSums(vocabulary);
        times = new ThreadTimes[vocabulary.definitions.header().threads()];
        Arrays.setAll(times, unused -> new ThreadTimes());
        contextNumbers = new int[times.length][];
    }

    /** {@code further} are figures besides those of the folds. All ranks call this together. */
    static Optional<RunTotals> gather(Activity activity, List<Figures> further) {
        Packer out = new Packer().putInt(activity.folds().size() + further.size());
        activity.folds().forEach(fold -> fold.figures.pack(out));
        further.forEach(figures -> figures.pack(out));
        TableSums own = new TableSums(activity.vocabulary);
        activity.folds().forEach(fold -> fold.logs.forEach(own::add));
        own.pack(out);
        for (Recorder fold : activity.folds()) {
            fold.contexts.pack(out);
            out.putInt(fold.logs.size());
            fold.logs.forEach(log -> log.times.pack(out.putInt(log.thread)));
        }
        List<Unpacker> all = activity.context.ranks().gather(out);
        if (all.isEmpty()) {
            return Optional.empty();
        }
        RunTotals totals = new RunTotals(activity.vocabulary);
        all.forEach(totals::add);
        return Optional.of(totals);
    }

    private void add(Unpacker in) {
        for (int left = in.getInt(); left > 0; left--) {
            figures.addPacked(in);
        }
        tables.addPacked(in);
        while (in.hasMore()) {
            int[] numbers = contexts.addPacked(in);
            for (int left = in.getInt(); left > 0; left--) {
                int thread = in.getInt();
                contextNumbers[thread] = numbers;
                times[thread].unpack(in);
            }
        }
    }
}
