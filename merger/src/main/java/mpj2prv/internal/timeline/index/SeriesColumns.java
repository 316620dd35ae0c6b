package mpj2prv.internal.timeline.index;

/** The columns of a state or event that waits for its tree. A message has its logical send, then its table's columns. */
final class SeriesColumns {
    static final int TIME = 0;
    static final int THREAD = 1;
    static final int VALUE = 2;
    static final int LENGTH = 3;

    private SeriesColumns() {}

    /** How many columns decide the order. Messages come in any order, so all of theirs do. */
    static int keys(long layer, IndexShape shape) {
        return layer == Layer.MESSAGES ? width(layer) : (shape.bandBits() == 0 ? TIME : THREAD) + 1;
    }

    static int width(long layer) {
        return layer == Layer.MESSAGES
                ? 1 + IntervalTable.MESSAGE_COLUMNS
                : layer == Layer.STATES ? LENGTH + 1 : VALUE + 1;
    }
}
