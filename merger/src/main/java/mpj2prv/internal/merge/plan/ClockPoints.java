package mpj2prv.internal.merge.plan;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import mpj2prv.internal.formats.extrae.RecordCursor;
import mpj2prv.internal.formats.extrae.RecordFile;
import mpj2prv.internal.formats.extrae.RecordTypes;
import mpj2prv.internal.runtime.diagnostics.Anomaly;
import mpj2prv.internal.runtime.diagnostics.Limits;
import mpj2prv.internal.runtime.diagnostics.Tally;

/**
 * Two readings of a task's clock: when it started, and when it passed the point that all tasks pass together.
 * Either may be {@link #NONE}.
 */
record ClockPoints(long start, long meeting) {
    static final long NONE = RecordCursor.UNKNOWN_ORIGIN;
    /** Leaves room to add and subtract readings. A clock that counts from 1970 gets here in 2116. */
    private static final long LARGEST = 1L << 62;

    static ClockPoints read(Task task, boolean alone, Losses losses) {
        LongArrayList points = task.symbols(0, new Tally()).clockPoints;
        if (points.isEmpty()) {
            return fromRecords(task, alone);
        }
        ClockPoints stated = new ClockPoints(points.getLong(0), points.getLong(points.size() - 1));
        if (!isReading(stated.start)
                || !isReading(stated.meeting)
                || stated.meeting < stated.start
                || stated.meeting - stated.start >= Limits.RUN_NANOSECONDS) {
            losses.report(
                    Anomaly.MISSING_SYMBOLS,
                    task.threads.get(0).path(Part.SYMBOLS),
                    "its clock points (S lines) are cut short or damaged");
            return fromRecords(task, alone);
        }
        // What a killed job leaves may lack its last lines, and its records hold the same points.
        return losses.salvage() && !alone ? stated.completedBy(fromRecords(task, false), points.size()) : stated;
    }

    private ClockPoints completedBy(ClockPoints recorded, int lines) {
        if (lines == 1) {
            return recorded;
        }
        boolean beforeInit = recorded.meeting != NONE && meeting < recorded.meeting && lines == 2;
        return beforeInit ? new ClockPoints(start, recorded.meeting) : this;
    }

    private static boolean isReading(long time) {
        return time >= 0 && time < LARGEST;
    }

    /** Extrae 3 wrote no clock points. They are the first record, and the end of MPI's or else the tracer's start. */
    private static ClockPoints fromRecords(Task task, boolean alone) {
        long start = NONE;
        long tracerReady = NONE;
        long shmemReady = NONE;
        for (RecordFile file : task.allFiles()) {
            try (RecordCursor record = file.scan(NONE).checkedBy(task.timeCheck(file))) {
                while (record.next() && isReading(record.time())) {
                    start = start == NONE ? record.time() : start;
                    if (alone || (record.type() == RecordTypes.MPI_INIT && !record.isBegin())) {
                        return new ClockPoints(start, record.time());
                    } else if (record.type() == RecordTypes.TRACER_INIT && !record.isBegin()) {
                        tracerReady = record.time();
                    } else if (record.type() == RecordTypes.SHMEM_START && !record.isBegin()) {
                        shmemReady = record.time();
                    }
                }
            }
            if (start != NONE) {
                break;
            }
        }
        return new ClockPoints(start, tracerReady == NONE ? shmemReady : tracerReady);
    }
}
