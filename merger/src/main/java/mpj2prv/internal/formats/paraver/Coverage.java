package mpj2prv.internal.formats.paraver;

import mpj2prv.internal.runtime.bytes.Packer;
import mpj2prv.internal.runtime.bytes.Unpacker;

/** Which times some records of a file reach. */
final class Coverage {
    long earliest = Long.MAX_VALUE;
    long latestBegin;
    long latest;

    /** The same without events of value 0. */
    long latestOpening;

    boolean hasOpenState;

    void add(long begin, long end, boolean opens) {
        earliest = Math.min(earliest, begin);
        latestBegin = Math.max(latestBegin, begin);
        latest = Math.max(latest, end);
        latestOpening = Math.max(latestOpening, opens ? end : 0);
    }

    void pack(Packer out) {
        out.putLong(earliest)
                .putLong(latestBegin)
                .putLong(latest)
                .putLong(latestOpening)
                .putBoolean(hasOpenState);
    }

    void addPacked(Unpacker in) {
        earliest = Math.min(earliest, in.getLong());
        latestBegin = Math.max(latestBegin, in.getLong());
        latest = Math.max(latest, in.getLong());
        latestOpening = Math.max(latestOpening, in.getLong());
        hasOpenState |= in.getBoolean();
    }
}
