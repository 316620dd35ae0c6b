package mpj2prv.internal.timeline.draw;

import mpj2prv.internal.timeline.index.IntervalTable;

/** A message between two threads. It is drawn from its logical send to its physical receive. */
public record Arrow(
        int sender,
        int receiver,
        long logicalSend,
        long physicalSend,
        long logicalReceive,
        long physicalReceive,
        long bytes,
        long tag) {

    public static Arrow of(IntervalTable messages, int row) {
        return new Arrow(
                messages.thread(row),
                messages.receiver(row),
                messages.logicalSend(row),
                messages.physicalSend(row),
                messages.logicalReceive(row),
                messages.physicalReceive(row),
                messages.value(row),
                messages.tag(row));
    }

    /** An array, because there are many; the other times count from the first, which keeps them short. */
    public long[] json() {
        long sent = logicalSend;
        return new long[] {
            sender, receiver, sent, physicalSend - sent, logicalReceive - sent, physicalReceive - sent, bytes, tag
        };
    }
}
