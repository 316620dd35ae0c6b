package mpj2prv.internal.merge.translate;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import mpj2prv.internal.runtime.threads.Workers;

/**
 * Translates the lanes of one task on several workers, in rounds. A look ahead shows until when no record reaches other
 * threads. Up to then each lane goes by itself, except that those which use what the task shares go together, in order
 * of time. So every rule sees what it would have seen on one worker.
 */
final class SideBySide {
    /** A round ends with the busiest thread's buffer, and must be long beside the time that workers take to meet. */
    static final int READ_BYTES = 1 << 20;

    private final TaskReader reader;
    private final TracedTask task;
    private final int lanes;
    private final Workers workers;
    private final RecordVisitor visitor;

    /** For each of the reader's streams, the result of its latest look ahead. Empty after a step of all streams. */
    private final Map<RecordStream, Long> safeUntil = new ConcurrentHashMap<>();

    SideBySide(TaskReader reader, TracedTask task, int lanes, Workers workers, RecordVisitor visitor) {
        this.reader = reader;
        this.task = task;
        this.lanes = lanes;
        this.workers = workers;
        this.visitor = visitor;
    }

    /** Does one round or, where a record that reaches all threads comes next, one step of all. */
    void advance() {
        if (safeUntil.isEmpty() && !task.mustStayInStep()) {
            run(groups(), Long.MIN_VALUE);
        }
        long until = safeUntil.isEmpty() ? Long.MIN_VALUE : Collections.min(safeUntil.values());
        if (until > reader.nextTime()) {
            run(groups(), until);
        } else {
            reader.step(visitor);
            safeUntil.clear();
        }
    }

    /**
     * That of the sharing lanes comes first, since it is likely to take longest. Neighbouring lanes share cache lines,
     * so the order keeps them from running at the same time.
     */
    private List<List<RecordStream>> groups() {
        boolean[] shares = new boolean[lanes];
        for (RecordStream stream : reader.streams()) {
            shares[stream.thread % lanes] |= !stream.ended && stream.sharesAhead();
        }
        Map<Integer, List<RecordStream>> groups = new TreeMap<>();
        for (RecordStream stream : reader.streams()) {
            int lane = stream.thread % lanes;
            if (!stream.ended) {
                groups.computeIfAbsent(shares[lane] ? -1 : Integer.reverse(lane) >>> 1, unused -> new ArrayList<>())
                        .add(stream);
            }
        }
        return new ArrayList<>(groups.values());
    }

    private void run(List<List<RecordStream>> groups, long until) {
        workers.shareOut(groups.size(), index -> {
            reader.read(groups.get(index), until, Long.MAX_VALUE, visitor);
            for (RecordStream stream : groups.get(index)) {
                safeUntil.put(stream, stream.ended ? Long.MAX_VALUE : stream.lookAhead(task.entries()));
            }
        });
    }
}
