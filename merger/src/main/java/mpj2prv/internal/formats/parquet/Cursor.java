package mpj2prv.internal.formats.parquet;

import java.io.IOException;
import mpj2prv.internal.runtime.store.Tuples;
import mpj2prv.internal.trace.Header;

/** Goes through one thread's rows of a table, in order of time. */
abstract class Cursor {
    static final long ENDED = Long.MAX_VALUE;

    private final Tuples tuples;
    private final int task;
    private final int numberInTask;

    /** The next tuple, or null. */
    long[] row;

    Cursor(Tuples tuples, int thread, Header header) {
        this.tuples = tuples;
        task = header.taskOf(thread);
        numberInTask = thread - header.firstThreadOf(task);
        row = tuples.next();
    }

    /** Of the next row. */
    long time() {
        return row == null ? ENDED : row[ThreadRows.TIME];
    }

    final void advance() {
        row = tuples.next();
    }

    /** Begins a row with the task and the thread. */
    final TableFile begin(TableFile out) {
        return out.number(task + 1L).number(numberInTask + 1L);
    }

    /** Writes the rows before that time, but no more than {@code most}, and returns how many. */
    final int write(TableFile out, long until, int most) throws IOException {
        int rows = 0;
        for (; rows < most && time() < until; rows++) {
            write(out);
            out.endRow();
        }
        return rows;
    }

    /** Writes the fields of the next row, and moves on. */
    abstract void write(TableFile out);
}
