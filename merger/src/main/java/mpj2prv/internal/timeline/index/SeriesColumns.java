package mpj2prv.internal.timeline.index;

/** The columns of a state or event that waits for its tree. Other records have a time, then their table's columns. */
final class SeriesColumns {
    static final int TIME = 0;
    static final int THREAD = 1;
    static final int VALUE = 2;
    static final int LENGTH = 3;

    /** As a value in the series of a caller: its call has ended. That is no event, but ends the one before. */
    static final long END_OF_CALL = Long.MIN_VALUE;

    private SeriesColumns() {}

    /** How many columns decide the order. Of records that come in any order, all do. */
    static int keys(long layer, IndexShape shape) {
        return Layer.comesWhole(layer) ? width(layer, false) : (shape.bandBits() == 0 ? TIME : THREAD) + 1;
    }

    static int width(long layer, boolean readings) {
        return Layer.comesWhole(layer)
                ? 1 + Layer.columnsOf(layer)
                : layer == Layer.STATES || readings ? LENGTH + 1 : VALUE + 1;
    }
}
