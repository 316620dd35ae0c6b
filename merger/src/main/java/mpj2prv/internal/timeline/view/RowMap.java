package mpj2prv.internal.timeline.view;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import mpj2prv.internal.trace.Definitions;
import mpj2prv.internal.trace.Header;

/** Which row of the timeline each thread is drawn in. */
final class RowMap {
    static final int HIDDEN = -1;

    private final Definitions trace;
    private final Fold fold;
    private final int[] rowOfThread;
    /** Each row's thread, task or node. */
    private final IntArrayList owners = new IntArrayList();

    RowMap(Definitions trace, Fold fold, boolean[] chosenTasks) {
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

    private int owner(int thread) {
        Header header = trace.header();
        return switch (fold) {
            case THREAD -> thread;
            case TASK -> header.taskOf(thread);
            case NODE -> header.nodes() == 0 ? 0 : header.nodeOf(header.taskOf(thread));
        };
    }

    Fold fold() {
        return fold;
    }

    int count() {
        return owners.size();
    }

    int threads() {
        return rowOfThread.length;
    }

    int rowOf(int thread) {
        return rowOfThread[thread];
    }

    boolean shows(int thread) {
        return rowOfThread[thread] != HIDDEN;
    }

    String name(int row) {
        int owner = owners.getInt(row);
        return switch (fold) {
            case THREAD -> threadName(trace, owner);
            case TASK -> "TASK " + trace.header().taskName(owner);
            case NODE -> trace.rowNames().node(owner).orElse("NODE " + (owner + 1));
        };
    }

    static String threadName(Definitions trace, int thread) {
        return trace.rowNames()
                .thread(thread)
                .orElseGet(() -> "THREAD " + trace.header().threadName(thread));
    }
}
