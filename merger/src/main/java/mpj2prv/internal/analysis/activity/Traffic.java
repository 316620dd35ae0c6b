package mpj2prv.internal.analysis.activity;

import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.function.Consumer;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.runtime.store.TupleSorter;
import mpj2prv.internal.runtime.store.Tuples;

/** Messages by size and by pair of tasks. A message belongs to its sender, and to the time when it is sent. */
public final class Traffic {
    private static final int BYTES_PER_PAIR = 96;
    // The columns of a pair's row. The key's upper 32 bits are the sending task, and its lower 32 the receiving one.
    public static final int KEY = 0;
    public static final int COUNT = 1;
    public static final int BYTES = 2;

    // The pair's largest message, and of those the first.
    private static final int LARGEST = 3;
    private static final int SENT = 4;
    private static final int SENDER = 5;
    private static final int LEFT = 6;
    public static final int WIDTH = 7;

    private final Scope scope;
    private final boolean isWanted;
    public final Figures figures;
    // All-to-all patterns have more pairs than fit in memory, so a full table is emptied into the sorter.
    private final Long2ObjectMap<long[]> recent = new Long2ObjectOpenHashMap<>();
    private final int maxRecent;
    private final TupleSorter sorter;

    public Traffic(Activity activity, Figures figures) {
        RankContext context = activity.context;
        int memoryBytes = Recorder.tableBytes(context);
        scope = activity.scope;
        isWanted = activity.countsSizes;
        this.figures = figures;
        maxRecent = memoryBytes / BYTES_PER_PAIR;
        sorter = new TupleSorter(context.store(), WIDTH, 1, memoryBytes);
    }

    /** Adds a message between two threads. By the time {@code left}, its data had left the sender. */
    public void add(int sender, int receiver, long sent, long left, long bytes) {
        if (isWanted && scope.hasTime(sent)) {
            count(sender, receiver, sent, left, bytes);
        }
    }

    private void count(int sender, int receiver, long sent, long left, long bytes) {
        figures.sizes.add(bytes, sender, sent, left);
        long key = ((long) scope.header.taskOf(sender) << Integer.SIZE) | scope.header.taskOf(receiver);
        long[] pair = recent.computeIfAbsent(key, Traffic::newPair);
        add(pair, 1, bytes);
        offer(pair, bytes, sent, sender, left);
        if (recent.size() >= maxRecent) {
            flush();
        }
    }

    private static long[] newPair(long key) {
        return new long[] {key, 0, 0, -1, 0, 0, 0};
    }

    private static void offer(long[] pair, long bytes, long sent, long sender, long left) {
        if (bytes > pair[LARGEST]
                || (bytes == pair[LARGEST] && (sent < pair[SENT] || (sent == pair[SENT] && sender < pair[SENDER])))) {
            pair[LARGEST] = bytes;
            pair[SENT] = sent;
            pair[SENDER] = sender;
            pair[LEFT] = left;
        }
    }

    private static void add(long[] pair, long messages, long bytes) {
        pair[COUNT] += messages;
        pair[BYTES] = pair[BYTES] + bytes < 0 ? Long.MAX_VALUE : pair[BYTES] + bytes;
    }

    private void flush() {
        recent.values().forEach(sorter::add);
        recent.clear();
    }

    /** Gives {@code pairs} one row for each pair of tasks, and notes the heaviest in the figures. */
    public void finish(Consumer<long[]> pairs) {
        flush();
        Tuples rows = sorter.sorted();
        for (long[] row = rows.next(); row != null; ) {
            long[] pair = newPair(row[KEY]);
            for (; row != null && row[KEY] == pair[KEY]; row = rows.next()) {
                add(pair, row[COUNT], row[BYTES]);
                offer(pair, row[LARGEST], row[SENT], row[SENDER], row[LEFT]);
            }
            pairs.accept(pair);
            Largest largest = new Largest();
            largest.offer(pair[LARGEST], (int) pair[SENDER], pair[SENT], pair[LEFT]);
            figures.add(new Figures.Flow(pair[KEY], pair[COUNT], pair[BYTES], largest));
        }
        sorter.release();
    }
}
