package mpj2prv.internal.formats.parquet;

import java.util.Arrays;
import java.util.function.IntPredicate;
import mpj2prv.internal.runtime.store.Series;
import mpj2prv.internal.runtime.store.Tuples;
import mpj2prv.internal.trace.Header;

/** The rows of the calls. A trace does not say which call a message belongs to, so the two are joined by time. */
final class CallCursor extends Cursor {
    /** The bytes of the messages that leave, or of those that arrive. */
    private static final class Flow {
        private final Tuples tuples;
        private long[] next;

        Flow(Series series) {
            tuples = series.unsorted();
            next = tuples.next();
        }

        /** Adds those of that time to {@code bytes}, which may be null. */
        long add(long bytes, long from, long until) {
            long sum = bytes;
            for (; next != null && next[ThreadRows.TIME] < until; next = tuples.next()) {
                sum = next[ThreadRows.TIME] < from ? sum : Math.max(0, sum) + next[ThreadRows.BYTES];
            }
            return sum;
        }
    }

    private static final long[] NO_DETAILS = new long[ThreadRows.BYTES_RECEIVED + 1];

    static {
        Arrays.fill(NO_DETAILS, Field.NULL);
    }

    private final Tuples details;
    private final IntPredicate isMpi;
    private final Flow sent;
    private final Flow received;

    CallCursor(ThreadRows rows, Header header, IntPredicate isMpi) {
        super(rows.calls.tuples(), rows.thread, header);
        this.isMpi = isMpi;
        details = rows.details.unsorted();
        sent = new Flow(rows.sends);
        received = new Flow(rows.arrivals);
    }

    /** A send at the very time when one call ends belongs to the next. */
    static long sendsUntil(long[] call) {
        return call[ThreadRows.TIME] + (call[ThreadRows.LENGTH] == 0 ? 1 : 0);
    }

    @Override
    void write(TableFile out) {
        long end = row[ThreadRows.TIME];
        long begin = end - row[ThreadRows.LENGTH];
        int type = (int) row[ThreadRows.TYPE];
        long[] more = (row[ThreadRows.DEPTH] & 1) == 0 ? NO_DETAILS : details.next();
        begin(out)
                .number(begin)
                .number(end)
                .text(type, row[ThreadRows.VALUE])
                .text(type, 0)
                .text(type, 0)
                .number(row[ThreadRows.DEPTH] >> 1);
        out.textOrNull((int) more[ThreadRows.CALLER_TYPE], more[ThreadRows.CALLER]);
        out.textOrNull((int) more[ThreadRows.LINE_TYPE], more[ThreadRows.LINE]);
        out.number(more[ThreadRows.COMMUNICATOR]).number(more[ThreadRows.IS_ROOT]);
        boolean joins = isMpi.test(type);
        out.number(joins ? sent.add(more[ThreadRows.BYTES_SENT], begin, sendsUntil(row)) : more[ThreadRows.BYTES_SENT]);
        out.number(
                joins
                        ? received.add(more[ThreadRows.BYTES_RECEIVED], begin, end + 1)
                        : more[ThreadRows.BYTES_RECEIVED]);
        for (int column = ThreadRows.COUNTED; column < row.length; column++) {
            out.number(row[column]);
        }
        advance();
    }
}
