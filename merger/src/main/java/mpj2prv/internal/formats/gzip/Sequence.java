package mpj2prv.internal.formats.gzip;

/** Some literals and the match that follows them, as one number. */
final class Sequence {
    static final int PLACE_BITS = 19;
    static final int PLACE_MASK = (1 << PLACE_BITS) - 1;

    private static final int LENGTH_SHIFT = 16;
    private static final int MATCH_SHIFT = 24;

    private Sequence() {}

    static long of(long literalsFrom, long matchFrom, long length, long distance) {
        return literalsFrom << (MATCH_SHIFT + PLACE_BITS)
                | matchFrom << MATCH_SHIFT
                | length << LENGTH_SHIFT
                | (distance - 1);
    }

    static int literalsFrom(long sequence) {
        return (int) (sequence >>> (MATCH_SHIFT + PLACE_BITS));
    }

    static int matchFrom(long sequence) {
        return (int) (sequence >>> MATCH_SHIFT) & PLACE_MASK;
    }

    static int length(long sequence) {
        return (int) (sequence >>> LENGTH_SHIFT) & 0xFF;
    }

    static int distanceLessOne(long sequence) {
        return (char) sequence;
    }
}
