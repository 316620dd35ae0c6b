package mpj2prv.internal.formats.parquet;

import static mpj2prv.internal.formats.parquet.ThreadRows.FIELDS;

import java.util.Arrays;
import java.util.function.IntPredicate;
import mpj2prv.internal.runtime.store.Series;
import mpj2prv.internal.runtime.store.Tuples;
import mpj2prv.internal.trace.Header;
import mpj2prv.internal.trace.calls.Call;
import mpj2prv.internal.trace.calls.CallDetails;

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

    private static final long[] NO_DETAILS = new long[ThreadRows.DETAILS_WIDTH];

    static {
        Arrays.fill(NO_DETAILS, Field.NULL);
    }

    private final Tuples details;
    private final int callerType;
    private final IntPredicate isMpi;
    private final Flow sent;
    private final Flow received;

    CallCursor(ThreadRows rows, Header header, int callerType, IntPredicate isMpi) {
        super(rows.calls.unsorted(), rows.thread, header);
        this.isMpi = isMpi;
        this.callerType = callerType;
        details = rows.details.unsorted();
        sent = new Flow(rows.sends);
        received = new Flow(rows.arrivals);
    }

    static long sendsUntil(long[] call) {
        return Call.sendsUntil(call[ThreadRows.TIME] - call[ThreadRows.LENGTH], call[ThreadRows.TIME]);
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
        out.textOrNull(callerType, more[FIELDS + CallDetails.CALLER]);
        out.textOrNull((int) more[ThreadRows.LINE_TYPE], more[FIELDS + CallDetails.LINE]);
        long communicator = more[FIELDS + CallDetails.COMMUNICATOR];
        out.number(communicator)
                .number(more[FIELDS + CallDetails.ROOT] > 0 ? 1 : communicator == Field.NULL ? Field.NULL : 0);
        long bytesSent = more[FIELDS + CallDetails.BYTES_SENT];
        long bytesReceived = more[FIELDS + CallDetails.BYTES_RECEIVED];
        out.number(isMpi.test(type) ? sent.add(bytesSent, begin, sendsUntil(row)) : bytesSent);
        out.number(isMpi.test(type) ? received.add(bytesReceived, begin, end + 1) : bytesReceived);
        for (int column = ThreadRows.COUNTED; column < row.length; column++) {
            out.number(row[column]);
        }
        advance();
    }
}
