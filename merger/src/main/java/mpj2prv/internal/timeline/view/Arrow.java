package mpj2prv.internal.timeline.view;

import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import mpj2prv.internal.timeline.index.IntervalTable;

/** A message between two threads. It is drawn from its logical send to its physical receive. */
record Arrow(
        int sender,
        int receiver,
        long logicalSend,
        long physicalSend,
        long logicalReceive,
        long physicalReceive,
        long bytes,
        long tag) {

    static Arrow of(IntervalTable messages, int row) {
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
    void write(JsonWriter out) throws IOException {
        out.beginArray().value(sender).value(receiver).value(logicalSend);
        out.value(physicalSend - logicalSend)
                .value(logicalReceive - logicalSend)
                .value(physicalReceive - logicalSend);
        out.value(bytes).value(tag).endArray();
    }
}
