package mpj2prv.internal.formats.perfetto;

import java.util.Optional;
import mpj2prv.internal.trace.Definitions;
import mpj2prv.internal.trace.Header;
import mpj2prv.internal.trace.calls.NameTable;

/** The tracks: a process for each task, and for each thread one for its calls, with those for all else below it. */
final class Tracks {

    /**
     * Perfetto drops a slice that lies deeper than 255 (512 in later versions), and then lets its end close an outer
     * one. So deeper calls go on further tracks. The margin is for the instants within the deepest call.
     */
    static final int CALLS_PER_TRACK = 250;

    private static final int CALLS = 0;
    private static final int MESSAGES = 1;
    private static final int PROCESS = 2;
    private static final int STATES = 3;
    private static final int COUNTERS = 4;

    private final Definitions definitions;
    private final Header header;
    private final int[] counters;

    Tracks(Definitions definitions) {
        this.definitions = definitions;
        header = definitions.header();
        counters = definitions.roles().countersIn(definitions.labels());
    }

    int counters() {
        return counters.length;
    }

    /** The usual tracks get the small numbers, which take fewer bytes. */
    private long uuid(int thread, int slot) {
        return (long) slot * header.threads() + thread + 1;
    }

    long ofCalls(int thread) {
        return uuid(thread, CALLS);
    }

    /** The track for a call that lies within {@code depth} others. */
    long ofCalls(int thread, int depth) {
        return depth < CALLS_PER_TRACK ? ofCalls(thread) : uuid(thread, slotOfDeepCalls(depth));
    }

    private int slotOfDeepCalls(int depth) {
        return COUNTERS + counters.length + depth / CALLS_PER_TRACK - 1;
    }

    /** {@code depth} is the first of the track. */
    void describeDeepCalls(int thread, int depth, Packets out) {
        out.close(beginBelow(thread, slotOfDeepCalls(depth), "Calls from depth " + depth, out))
                .end();
    }

    /** Asks the page to show tasks and threads in their own order, and not those with most slices first. */
    static void describeOrder(Packets out) {
        int track = begin(0, out);
        out.number(Proto.PROCESS_ORDERING, Proto.BY_ORDER_RANK)
                .number(Proto.THREAD_ORDERING, Proto.BY_ORDER_RANK)
                .close(track)
                .end();
    }

    long ofMessages(int thread) {
        return uuid(thread, MESSAGES);
    }

    long ofStates(int thread) {
        return uuid(thread, STATES);
    }

    long ofCounter(int thread, int counter) {
        return uuid(thread, COUNTERS + counter);
    }

    /** Describes a task and its threads. A thread whose id is that of its process is the main one. */
    void describeTask(int task, Packets out) {
        int first = header.firstThreadOf(task);
        Optional<String> host =
                header.nodes() == 0 ? Optional.empty() : definitions.rowNames().node(header.nodeOf(task));
        String node = host.map(name -> " on " + name).orElse("");
        int track = begin(uuid(first, PROCESS), out);
        int process = out.number(Proto.ORDER_RANK, task + 1L).open(Proto.PROCESS);
        out.number(Proto.PID, task + 1L)
                .label(Proto.PROCESS_NAME, "Task " + header.taskName(task) + node)
                .close(process)
                .close(track)
                .end();
        for (int thread = first; thread < first + header.threadsOf(task); thread++) {
            track = begin(ofCalls(thread), out);
            int named = out.number(Proto.ORDER_RANK, thread - first + 1L).open(Proto.THREAD);
            out.number(Proto.PID, task + 1L)
                    .number(Proto.TID, thread == first ? task + 1L : (long) header.tasks() + thread + 1);
            out.label(Proto.THREAD_NAME, definitions.threadName(thread))
                    .close(named)
                    .close(track)
                    .end();
            out.close(beginBelow(thread, MESSAGES, "Messages", out)).end();
        }
    }

    void describeStates(int thread, Packets out) {
        out.close(beginBelow(thread, STATES, "States", out)).end();
    }

    void describeCounter(int thread, int counter, Packets out) {
        int track = beginBelow(
                thread,
                COUNTERS + counter,
                NameTable.counterName(definitions.labels(), counters[counter]) + " per second",
                out);
        out.close(out.open(Proto.COUNTER)).close(track).end();
    }

    private static int begin(long uuid, Packets out) {
        int track = out.begin().open(Proto.TRACK);
        out.number(Proto.UUID, uuid);
        return track;
    }

    private int beginBelow(int thread, int slot, String name, Packets out) {
        int track = begin(uuid(thread, slot), out);
        out.number(Proto.PARENT, ofCalls(thread)).label(Proto.TRACK_NAME, name);
        return track;
    }
}
