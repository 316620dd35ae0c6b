package mpj2prv.internal.trace.segments;

import java.util.function.Supplier;
import mpj2prv.internal.trace.Fold;
import mpj2prv.internal.trace.Needs;
import mpj2prv.internal.trace.RecordBatch;
import mpj2prv.internal.trace.Records;

/** A fold that passes a trace's records on, changed, into a new trace. Each worker has its own. */
public abstract class Editor implements Fold {
    protected final RecordBatch out;

    /** Room for the columns of a message. */
    protected final long[] line = new long[RecordBatch.MESSAGE_WIDTH];

    protected Editor(TraceBuilder copy) {
        out = new RecordBatch(copy.newFold());
    }

    /**
     * Runs the editors over the records that they need. The source is used up. All ranks call this together.
     */
    public static void run(Trace source, Needs needs, Supplier<Editor> editors) {
        source.forTheLastTime().dealByTask(needs, editors);
        source.release();
    }

    @Override
    public final void accept(Records record) {
        while (record.next()) {
            switch (record.kind()) {
                case Records.STATE -> state(record);
                case Records.EVENTS -> events(record);
                default -> message(record);
            }
        }
    }

    protected abstract void state(Records state);

    protected abstract void events(Records events);

    /** Passes it on as it is. */
    protected void message(Records message) {
        out.message(RecordBatch.rowOf(message, line), message.flags());
    }

    /** Called at the end of each bundle, to write the records that the editor has held back. */
    protected abstract void finishBundle();

    @Override
    public final void finishTasks() {
        finishBundle();
        out.finishTasks();
    }
}
