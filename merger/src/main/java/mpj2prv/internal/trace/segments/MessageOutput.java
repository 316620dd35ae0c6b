package mpj2prv.internal.trace.segments;

/** Takes the matched messages of one sending task after another. Each worker has its own. */
public interface MessageOutput {
    void start(TaskThreads sender);

    /** Whether a message with this logical send and physical receive is wanted. No other may be given. */
    default boolean wants(long sent, long received) {
        return true;
    }

    /** The columns are those of {@link Message}. The array is reused, and may be changed. */
    void message(long[] message);

    /** The same, for a line that is no MPI message. */
    default void line(long[] message) {
        message(message);
    }

    void finish();
}
