package mpj2prv.internal.merge;

import java.util.ArrayList;
import java.util.List;
import mpj2prv.internal.merge.plan.Layout;
import mpj2prv.internal.merge.plan.Plan;
import mpj2prv.internal.runtime.bytes.Bytes;
import mpj2prv.internal.runtime.diagnostics.Tally;
import mpj2prv.internal.runtime.numbers.RadixSort;
import mpj2prv.internal.trace.RecordBatch;
import mpj2prv.internal.trace.Reference;
import mpj2prv.internal.trace.segments.Item;
import mpj2prv.internal.trace.segments.MessageOutput;
import mpj2prv.internal.trace.segments.TaskOutput;
import mpj2prv.internal.trace.segments.TaskThreads;

/** Counts what a translation gives, and reckons from that how large the segments and the text would be. */
final class Volume {
    /** What a half and a matched message usually take in the store. */
    private static final int HALF_BYTES = 16;

    private static final int MESSAGE_BYTES = 28;

    private final List<Counter> counters = new ArrayList<>();
    private final Layout layout;

    Volume(Plan plan) {
        layout = plan.layout();
    }

    long textBytes() {
        return counters.stream().mapToLong(counter -> counter.text).sum();
    }

    long storedBytes() {
        return counters.stream().mapToLong(counter -> counter.stored).sum();
    }

    long messages() {
        return counters.stream().mapToLong(counter -> counter.messages).sum();
    }

    synchronized Counter newOutput() {
        counters.add(new Counter());
        return counters.get(counters.size() - 1);
    }

    private static int digits(long value) {
        return 1 + RadixSort.bitsOf(value) * 3 / 10;
    }

    final class Counter implements TaskOutput, MessageOutput {
        private long text;
        private long stored;
        private long messages;
        private long itemTime;
        private long lineTime;
        private int rowCharacters;

        @Override
        public void start(TaskThreads task, Tally tally) {
            start(task);
        }

        @Override
        public void start(TaskThreads task) {
            rowCharacters = (":" + layout.cpuOf(task.firstRow()) + ":1:" + (task.index() + 1) + ":1:").length();
        }

        @Override
        public void state(long actor, long time, int state) {
            text += state == 0 ? 0 : rowCharacters + 2 * digits(time) + ":1:1\n".length();
            item(time);
        }

        @Override
        public void event(long actor, long time, int type, long value, Reference reference) {
            text += (time == lineTime ? 0 : rowCharacters + digits(time) + 2) + digits(type) + digits(value) + 2;
            lineTime = time;
            stored += Short.BYTES + Bytes.packedLength(value);
            item(time);
        }

        private void item(long time) {
            stored += time == itemTime ? 0 : Item.HEADER_BYTES;
            itemTime = time;
        }

        @Override
        public void message(long[] message) {
            messages++;
            stored += 2 * HALF_BYTES + MESSAGE_BYTES;
            text += 2L * rowCharacters
                    + 4L * digits(message[RecordBatch.LOGICAL_SEND])
                    + digits(message[RecordBatch.SIZE])
                    + digits(message[RecordBatch.TAG])
                    + 6;
        }

        @Override
        public void finish() {}
    }
}
