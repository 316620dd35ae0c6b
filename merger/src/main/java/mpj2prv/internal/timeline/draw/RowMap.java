package mpj2prv.internal.timeline.draw;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.stream.IntStream;
import mpj2prv.internal.runtime.threads.Budget;
import mpj2prv.internal.timeline.index.Cover;
import mpj2prv.internal.trace.Definitions;
import mpj2prv.internal.trace.Header;

/** Which row of the timeline each thread is drawn in. As an audience, it sees each of its threads apart. */
public final class RowMap implements Cover.Audience {
    static final int HIDDEN = -1;

    private final Definitions trace;
    private final RowLevel fold;
    private final int[] rowOfThread;
    /** Each row's thread, task or node. */
    private final IntArrayList owners = new IntArrayList();

    RowMap(Definitions trace, RowLevel fold, boolean[] chosenTasks) {
        this.trace = trace;
        this.fold = fold;
        Header header = trace.header();
        rowOfThread = new int[header.threads()];
        int[] rowOfOwner = new int[Math.max(header.threads(), header.nodes())];
        Arrays.fill(rowOfOwner, HIDDEN);
        for (int thread = 0; thread < rowOfThread.length; thread++) {
            if (chosenTasks[header.taskOf(thread)]) {
                rowOfOwner[owner(thread)] = 0;
            }
        }
        for (int owner = 0; owner < rowOfOwner.length; owner++) {
            if (rowOfOwner[owner] != HIDDEN) {
                rowOfOwner[owner] = owners.size();
                owners.add(owner);
            }
        }
        Arrays.setAll(rowOfThread, thread -> chosenTasks[header.taskOf(thread)] ? rowOfOwner[owner(thread)] : HIDDEN);
    }

    /** Puts the rows in the order of their threads' mean time, the longest first. */
    public RowMap sortedBy(long[] timeOfThread) {
        double[] sums = new double[count()];
        int[] members = new int[count()];
        for (int thread = 0; thread < threads(); thread++) {
            if (shows(thread)) {
                sums[rowOf(thread)] += (double) timeOfThread[thread];
                members[rowOf(thread)]++;
            }
        }
        int[] order = IntStream.range(0, count()).toArray();
        IntArrays.mergeSort(order, (a, b) -> Double.compare(sums[b] / members[b], sums[a] / members[a]));
        int[] places = new int[count()];
        int[] unsorted = owners.toIntArray();
        for (int place = 0; place < order.length; place++) {
            places[order[place]] = place;
            owners.set(place, unsorted[order[place]]);
        }
        Arrays.setAll(rowOfThread, thread -> shows(thread) ? places[rowOf(thread)] : HIDDEN);
        return this;
    }

    /** Keeps at most so many rows, with that of the thread in their middle. */
    public RowMap around(int thread, int most) {
        int first = Budget.clamp(rowOf(thread) - most / 2, 0, Math.max(0, count() - most));
        owners.removeElements(0, first);
        owners.size(Math.min(most, count()));
        Arrays.setAll(
                rowOfThread,
                other -> rowOf(other) >= first && rowOf(other) < first + most ? rowOf(other) - first : HIDDEN);
        return this;
    }

    private int owner(int thread) {
        Header header = trace.header();
        return switch (fold) {
            case THREAD -> thread;
            case TASK -> header.taskOf(thread);
            case NODE -> header.nodes() == 0 ? 0 : header.nodeOf(header.taskOf(thread));
        };
    }

    RowLevel fold() {
        return fold;
    }

    public int count() {
        return owners.size();
    }

    public int threads() {
        return rowOfThread.length;
    }

    public int rowOf(int thread) {
        return rowOfThread[thread];
    }

    public boolean shows(int thread) {
        return rowOfThread[thread] != HIDDEN;
    }

    @Override
    public boolean showsAny(int first, int count) {
        return IntStream.range(first, first + count).anyMatch(this::shows);
    }

    @Override
    public boolean joins(int first, int count) {
        return false;
    }

    public String name(int row) {
        int owner = owners.getInt(row);
        return switch (fold) {
            case THREAD -> trace.threadName(owner);
            case TASK -> "TASK " + trace.header().taskName(owner);
            case NODE -> trace.nodeName(owner);
        };
    }
}
