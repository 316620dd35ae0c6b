package mpj2prv.internal.trace;

/** Which records a cut keeps, whatever their times. */
public interface RecordFilter {
    RecordFilter ALL = new RecordFilter() {};

    default boolean keepsState(int state, long length) {
        return true;
    }

    default boolean keepsEvent(int type, long value) {
        return true;
    }

    default boolean keepsMessage(long size) {
        return true;
    }
}
