package mpj2prv.internal.timeline.index;

/** The index cannot be trusted and must be built again. The message completes "the index ...". */
final class BadIndexException extends RuntimeException {
    private static final long serialVersionUID = 1;

    BadIndexException(String message) {
        super(message);
    }

    static BadIndexException damagedAt(long offset) {
        return new BadIndexException("is damaged at byte " + offset);
    }
}
