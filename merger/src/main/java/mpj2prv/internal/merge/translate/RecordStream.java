package mpj2prv.internal.merge.translate;

import mpj2prv.internal.formats.extrae.RecordCursor;
import mpj2prv.internal.formats.extrae.RecordFile;
import mpj2prv.internal.formats.extrae.RecordTypes;
import mpj2prv.internal.formats.extrae.TimeCheck;

/** Some or all records of one file, as one of the inputs that a task's reader merges. */
final class RecordStream implements Comparable<RecordStream> {
    enum Takes {
        /** Until the first sign of bursts, at which it becomes {@link #OTHERS}. */
        ALL,
        BURSTS,
        OTHERS,
        /** What {@link TimeOrderedSource} leaves. */
        IN_ORDER,
        SORTED
    }

    private static final int TRACING_MODE = 40_000_018;
    private static final int DETAILED = 1;
    private static final long BURST_RANK = 1L << 40;

    final int thread;
    final RecordFile file;
    final RecordCursor record;
    final TimeCheck timeCheck;
    final int rank;

    /** A file can be read by two streams, and only the first reports its damage. */
    final boolean reportsDamage;

    Takes takes;

    /** Of its records so far. Comparing these keeps a file's own order where its times step back. */
    long latest = Long.MIN_VALUE;

    boolean ended;

    // What a look ahead has found: how far it got, the latest time until there, and the last record of shared reach.
    private long seenOffset = -1;
    private long seenLatest;
    private long sharedOffset = -1;

    /** {@code rank} breaks ties, after the rule that bursts come last. */
    RecordStream(int thread, RecordFile file, RecordCursor record, TimeCheck timeCheck, int rank, Takes takes) {
        this.thread = thread;
        this.file = file;
        // Sorted records have been checked, and no longer have their neighbours.
        this.record = takes == Takes.SORTED ? record : record.checkedBy(timeCheck);
        this.timeCheck = timeCheck;
        this.rank = rank;
        this.takes = takes;
        reportsDamage = takes == Takes.ALL || takes == Takes.IN_ORDER;
    }

    boolean next() {
        while (record.next()) {
            if (takes == Takes.ALL || wantsRecord()) {
                latest = Math.max(latest, record.time());
                return true;
            }
        }
        ended = true;
        return false;
    }

    /** Moves on to the next record that may still matter once a cut has ended. */
    boolean nextAfterCut(EntryIndex entries) {
        do {
            long passed = record.passOver(entries.needlessAfterCut);
            latest = Math.max(latest, passed);
            ended = !record.next();
            if (!ended && (takes == Takes.ALL || wantsRecord())) {
                latest = Math.max(latest, record.time());
                return true;
            }
        } while (!ended);
        return false;
    }

    /**
     * Looks at the records ahead, and returns a time before which none reaches other threads. It stops at the buffer's
     * end, and where only {@link #next} can tell a record's place in time.
     */
    long lookAhead(EntryIndex entries) {
        if (takes == Takes.BURSTS || takes == Takes.OTHERS) {
            return latest;
        }
        record.topUp();
        if (seenOffset < record.offset()) {
            Reach reach = entries.reachOf(record.type());
            if (reach == Reach.ALL_THREADS) {
                return latest;
            }
            seenOffset = record.offset();
            sharedOffset = reach.shared ? seenOffset : sharedOffset;
            seenLatest = latest;
        }
        int recordBytes = file.format().recordBytes();
        int last = record.recordsAhead();
        int first = (int) (seenOffset - record.offset()) / recordBytes + 1;
        int ahead = first;
        int lastShared = -1;
        long reached = seenLatest;
        for (long before = first == 1 ? record.time() : record.timeAhead(first - 1); ahead <= last; ahead++) {
            Reach reach = entries.reachOf(record.typeAhead(ahead));
            long time = record.timeAhead(ahead);
            if (reach == Reach.ALL_THREADS || RecordCursor.leaps(before, time)) {
                break;
            }
            lastShared = reach.shared ? ahead : lastShared;
            reached = Math.max(reached, time);
            before = time;
        }
        sharedOffset = lastShared < 0 ? sharedOffset : record.offset() + (long) lastShared * recordBytes;
        seenOffset += (long) (ahead - first) * recordBytes;
        seenLatest = reached;
        return reached;
    }

    /** Whether any of the records that were looked at, and are still to come, uses what the threads share. */
    boolean sharesAhead() {
        return sharedOffset >= record.offset();
    }

    private boolean wantsRecord() {
        boolean burst = RecordTypes.isBurst(record.type());
        if (takes == Takes.IN_ORDER) {
            return !TimeOrderedSource.isOne(record, latest);
        }
        return takes == Takes.SORTED || burst == (takes == Takes.BURSTS);
    }

    /** Whether bursts, which are written late and need a stream of their own, may follow from here. */
    boolean mustSplit() {
        int type = record.type();
        return (RecordTypes.isBurst(type) || (type == TRACING_MODE && record.value() != DETAILED))
                && takes == Takes.ALL;
    }

    private long tieBreak() {
        return RecordTypes.isBurst(record.type()) ? BURST_RANK + rank : rank;
    }

    @Override
    public int compareTo(RecordStream other) {
        return latest != other.latest ? Long.compare(latest, other.latest) : Long.compare(tieBreak(), other.tieBreak());
    }
}
