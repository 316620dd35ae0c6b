package mpj2prv.internal.formats.perfetto;

import mpj2prv.internal.trace.Definitions;
import mpj2prv.internal.trace.Header;
import mpj2prv.internal.trace.calls.NameTable;

/** The tracks: a process for each task, and for each thread one for its calls, with those for all else below it. */
final class Tracks {
    /** States that overlap do not nest, so they need further tracks. */
    static final int STATE_LANES = 4;

    private static final int CALLS = 0;
    private static final int MESSAGES = 1;
    private static final int PROCESS = 2;
    private static final int STATES = 3;
    private static final int COUNTERS = STATES + STATE_LANES;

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

    long ofMessages(int thread) {
        return uuid(thread, MESSAGES);
    }

    long ofStates(int thread, int lane) {
        return uuid(thread, STATES + lane);
    }

    long ofCounter(int thread, int counter) {
        return uuid(thread, COUNTERS + counter);
    }

    /** Describes a task and its threads. A thread whose id is that of its process is the main one. */
    void describeTask(int task, Packets out) {
        int first = header.firstThreadOf(task);
        String node = header.nodes() == 0
                ? ""
                : definitions
                        .rowNames()
                        .node(header.nodeOf(task))
                        .map(name -> " on " + name)
                        .orElse("");
        int track = begin(uuid(first, PROCESS), out);
        int process = out.open(Proto.PROCESS);
        out.number(Proto.PID, task + 1L)
                .label(Proto.PROCESS_NAME, "Task " + header.taskName(task) + node)
                .close(process)
                .close(track)
                .end();
        for (int thread = first; thread < first + header.threadsOf(task); thread++) {
            track = begin(ofCalls(thread), out);
            int named = out.open(Proto.THREAD);
            out.number(Proto.PID, task + 1L)
                    .number(Proto.TID, thread == first ? task + 1L : (long) header.tasks() + thread + 1);
            out.label(Proto.THREAD_NAME, definitions.threadName(thread))
                    .close(named)
                    .close(track)
                    .end();
            out.close(beginBelow(thread, MESSAGES, "Messages", out)).end();
        }
    }

    void describeStates(int thread, int lane, Packets out) {
        out.close(beginBelow(thread, STATES + lane, lane == 0 ? "States" : "States, overlapping " + lane, out))
                .end();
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
