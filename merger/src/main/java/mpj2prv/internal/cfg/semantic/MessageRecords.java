package mpj2prv.internal.cfg.semantic;

import java.util.function.Consumer;
import mpj2prv.internal.runtime.store.Tuples;
import mpj2prv.internal.trace.Records;

/** A cursor over one thread's records of messages, in Paraver's order. A message has four on each of its two threads: its logical and physical send and receive. */
public final class MessageRecords {
    // A record's kind. Without these flags it is a physical send of the thread's own.
    private static final int RECEIVE = 1;
    private static final int LOGICAL = 2;
    private static final int REMOTE = 4;

    /** By kind, the order of the records of one time. Events have the place 5. */
    private static final int[] PLACES = {4, 2, 3, 5, 4, 4, 5, 5};

    // The columns. All decide the order, so that it does not depend on how the messages were stored.
    private static final int TIME = 0;
    private static final int PLACE = 1;
    private static final int LOGICAL_SEND = 2;
    private static final int SENDER = 3;
    private static final int PHYSICAL_SEND = 4;
    private static final int RECEIVER = 5;
    private static final int LOGICAL_RECEIVE = 6;
    private static final int PHYSICAL_RECEIVE = 7;
    private static final int SIZE = 8;
    private static final int TAG = 9;
    private static final int KIND = 10;
    private static final int SENDER_CPU = 11;
    private static final int RECEIVER_CPU = 12;
    static final int WIDTH = 13;

    private final Tuples tuples;
    private long[] record;
    private long position;

    MessageRecords(Tuples tuples) {
        this.tuples = tuples;
        next();
    }

    /** Writes the four records that a message has on its sender, or on its receiver. */
    static void write(Records message, boolean isOnSender, long[] tuple, Consumer<long[]> out) {
        tuple[LOGICAL_SEND] = message.time();
        tuple[SENDER] = message.thread();
        tuple[PHYSICAL_SEND] = message.physicalSend();
        tuple[RECEIVER] = message.receiver();
        tuple[LOGICAL_RECEIVE] = message.logicalReceive();
        tuple[PHYSICAL_RECEIVE] = message.physicalReceive();
        tuple[SIZE] = message.size();
        tuple[TAG] = message.tag();
        tuple[SENDER_CPU] = message.cpu();
        tuple[RECEIVER_CPU] = message.receiverCpu();
        for (int kind = 0; kind < REMOTE; kind++) {
            boolean receives = (kind & RECEIVE) != 0;
            boolean isLogical = (kind & LOGICAL) != 0;
            tuple[TIME] = tuple[
                    receives
                            ? (isLogical ? LOGICAL_RECEIVE : PHYSICAL_RECEIVE)
                            : (isLogical ? LOGICAL_SEND : PHYSICAL_SEND)];
            tuple[KIND] = kind | (receives == isOnSender ? REMOTE : 0);
            tuple[PLACE] = PLACES[(int) tuple[KIND]];
            out.accept(tuple);
        }
    }

    public void next() {
        record = tuples.next();
        position++;
    }

    /** How many records the cursor has read. */
    long position() {
        return position;
    }

    public boolean exists() {
        return record != null;
    }

    public long time() {
        return record[TIME];
    }

    public boolean isOwn() {
        return (record[KIND] & REMOTE) == 0;
    }

    public boolean isReceive() {
        return (record[KIND] & RECEIVE) != 0;
    }

    boolean isLogical() {
        return (record[KIND] & LOGICAL) != 0;
    }

    /** Whether this is the later of the message's two receives, or at one time the physical one. */
    public boolean isCompletion() {
        return isReceive() && isLogical() == (logicalReceive() > physicalReceive());
    }

    /** Whether the record is on the thread that sends. */
    boolean isOnSender() {
        return isOwn() != isReceive();
    }

    public int sender() {
        return (int) record[SENDER];
    }

    public int receiver() {
        return (int) record[RECEIVER];
    }

    long senderCpu() {
        return record[SENDER_CPU];
    }

    long receiverCpu() {
        return record[RECEIVER_CPU];
    }

    int cpu() {
        return (int) (isOnSender() ? senderCpu() : receiverCpu());
    }

    long logicalSend() {
        return record[LOGICAL_SEND];
    }

    long physicalSend() {
        return record[PHYSICAL_SEND];
    }

    long logicalReceive() {
        return record[LOGICAL_RECEIVE];
    }

    long physicalReceive() {
        return record[PHYSICAL_RECEIVE];
    }

    public long size() {
        return record[SIZE];
    }

    long tag() {
        return record[TAG];
    }
}
