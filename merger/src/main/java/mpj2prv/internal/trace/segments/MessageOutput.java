package mpj2prv.internal.trace.segments;

/** Takes the matched messages of one sending task after another. Each worker has its own. */
public interface MessageOutput {
    void start(TaskThreads sender);

    /** The columns are those of {@link Message}. The array is reused, and may be changed. */
    void message(long[] message);

    void finish();
}
