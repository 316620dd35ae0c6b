package mpj2prv.internal.trace.segments;

import mpj2prv.internal.trace.RecordBatch;

/** Takes the matched messages of one sending task after another. Each worker has its own. */
public interface MessageOutput {
    // The rows give a merged message its CPUs, so those two columns are free.
    int RECEIVER_VIRTUAL_THREAD = RecordBatch.RECEIVER_CPU;
    int FLAGS = RecordBatch.SENDER_CPU;

    void start(TaskThreads sender);

    /** The columns are those of {@link Message}. The array is reused, and may be changed. */
    /** The columns are those of {@link RecordBatch}, but the sender is an {@link Actor} and the receiver a row. */
    void message(long[] message);

    void finish();
}
