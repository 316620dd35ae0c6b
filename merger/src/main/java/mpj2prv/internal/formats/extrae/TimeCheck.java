package mpj2prv.internal.formats.extrae;

import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Supplier;

/**
 * Decides whether a leap in one file's times is a pause of the program or damage. Files are not sorted, so only what
 * the tracer cannot have written counts: a time after the task's end, or one that contradicts its neighbours by more
 * than {@link #LEAP}.
 */
public final class TimeCheck {
    /** Threads that share a buffer can be preempted between reading the clock and writing, but not for a second. */
    static final long LEAP = 1_000_000_000L;

    /** What the tracer may need to close its files on a busy file system. */
    private static final long CLOSING_NANOSECONDS = 600 * LEAP;

    private static final int WITNESSES = 3;
    private static final int CLOSING_RECORDS = 3;
    private static final long UNKNOWN = Long.MAX_VALUE / 2;
    private static final long UNREAD = Long.MIN_VALUE;

    private final RecordFile file;
    private final Supplier<RecordFile> firstOfTask;
    private long taskEnd = UNREAD;
    private Optional<Boolean> holdsBursts = Optional.empty();
    private long firstDamage = -1;

    /** {@code firstOfTask} is the record file of the task's first thread, which ends with the closing record. */
    public TimeCheck(RecordFile file, Supplier<RecordFile> firstOfTask) {
        this.file = file;
        this.firstOfTask = firstOfTask;
    }

    /** The offset of the first record whose time was refused, or -1. */
    public long firstDamage() {
        return firstDamage;
    }

    /** For a record whose time lies {@link #LEAP} or more from that of the record before. */
    boolean trusts(RecordCursor record, int typeBefore, long timeBefore) {
        boolean damaged;
        if (record.type() == RecordTypes.APPLICATION && typeBefore == RecordTypes.FLUSH) {
            damaged = record.time() < timeBefore || record.time() - timeBefore > CLOSING_NANOSECONDS;
        } else if (record.time() > timeBefore) {
            damaged = isAfterTheEnd(record) || (isContradicted(record, timeBefore) && !holdsBursts());
        } else {
            damaged = RecordTypes.isWrittenAtOnce(record.type()) && bindsLaterRecords(typeBefore) && !holdsBursts();
        }
        firstDamage = damaged && firstDamage < 0 ? record.offset() : firstDamage;
        return !damaged;
    }

    /** A flush comes before the record that set it off, though it ends later. */
    private static boolean bindsLaterRecords(int type) {
        return type != RecordTypes.FLUSH && !RecordTypes.isOfAccelerator(type);
    }

    private boolean isAfterTheEnd(RecordCursor record) {
        taskEnd = taskEnd == UNREAD ? readTaskEnd() : taskEnd;
        return record.time() - taskEnd > (bindsLaterRecords(record.type()) ? LEAP : CLOSING_NANOSECONDS);
    }

    /** The latest time among the file's last records. Empty unless the task's closing records vouch for it. */
    public OptionalLong timeOfEnd() {
        taskEnd = taskEnd == UNREAD ? readTaskEnd() : taskEnd;
        long latest = Long.MIN_VALUE;
        try (RecordCursor last = file.scan(taskEnd, Math.max(0, file.records() - CLOSING_RECORDS), 0)) {
            while (taskEnd != UNKNOWN && last.next()) {
                latest = Math.max(latest, last.time());
            }
            boolean sound = taskEnd != UNKNOWN && !last.isDamaged() && latest < taskEnd + LEAP;
            return sound ? OptionalLong.of(latest) : OptionalLong.empty();
        }
    }

    /** A task ends with the two records of a flush and the closing record. Any one of them may be the damaged one. */
    private long readTaskEnd() {
        long[] times = new long[CLOSING_RECORDS];
        RecordFile closing = firstOfTask.get();
        long first = Math.max(0, closing.records() - times.length);
        try (RecordCursor last = closing.scan(RecordCursor.UNKNOWN_ORIGIN, first, 0)) {
            for (int i = 0; i < times.length; i++) {
                if (!last.next() || last.type() != (i < 2 ? RecordTypes.FLUSH : RecordTypes.APPLICATION)) {
                    return UNKNOWN;
                }
                times[i] = last.time();
            }
        }
        boolean vouchedFor = times[2] > Math.min(times[0], times[1]) - LEAP;
        return vouchedFor && times[2] < times[1] + CLOSING_NANOSECONDS ? times[2] : times[1];
    }

    /** Whether one of the next records goes on from the time before the leap. */
    private boolean isContradicted(RecordCursor record, long timeBefore) {
        // Most leaps are pauses, and the buffer shows that without opening the file again.
        if (!bindsLaterRecords(record.type()) || record.isFollowedBy(WITNESSES, record.time() - LEAP)) {
            return false;
        }
        int recordBytes = file.format().recordBytes();
        try (RecordCursor next = file.scan(timeBefore, record.offset() / recordBytes + 1, WITNESSES * recordBytes)) {
            for (int seen = 0; seen < WITNESSES && next.next(); seen++) {
                if (RecordTypes.isWrittenAtOnce(next.type())
                        && next.time() < record.time() - LEAP
                        && next.time() > timeBefore - LEAP) {
                    return true;
                }
            }
        }
        return false;
    }

    /** In burst mode any record may be written when its region ends, with the time at which that began. */
    private boolean holdsBursts() {
        if (holdsBursts.isEmpty()) {
            boolean found = false;
            try (RecordCursor record = file.scan(RecordCursor.UNKNOWN_ORIGIN)) {
                while (!found && record.next()) {
                    found = RecordTypes.isBurst(record.type());
                }
            }
            holdsBursts = Optional.of(found);
        }
        return holdsBursts.get();
    }
}
