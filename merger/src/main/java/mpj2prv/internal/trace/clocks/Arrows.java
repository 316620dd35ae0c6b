package mpj2prv.internal.trace.clocks;

import java.util.function.Supplier;
import mpj2prv.internal.trace.Header;
import mpj2prv.internal.trace.RecordBatch;
import mpj2prv.internal.trace.Records;
import mpj2prv.internal.trace.segments.Trace;

/** When each MPI message between two tasks leaves and arrives: the evidence of how their clocks differ. */
public record Arrows(Trace trace) {
    public interface Visitor {
        void visit(int sendingTask, long sent, int receivingTask, long received);
    }

    /** How many arrive before they are sent. All ranks call this together. */
    public long countBackward() {
        return trace.context().ranks().sum(trace.backwardMessages().all());
    }

    /** Gives each worker a visitor of its own for this rank's messages. All ranks call this together. */
    public void forEach(Supplier<Visitor> visitors) {
        Header header = trace.definitions().header();
        trace.forEachMessage(() -> {
            Visitor visitor = visitors.get();
            return (message, flags) -> {
                int sender = header.taskOf((int) message[RecordBatch.SENDER]);
                int receiver = header.taskOf((int) message[RecordBatch.RECEIVER]);
                // A GPU's copy or an OpenMP task may well begin before the call that starts it has been recorded.
                if (Records.isMpiBetweenTasks(flags, sender, receiver)) {
                    visitor.visit(
                            sender, message[RecordBatch.LOGICAL_SEND], receiver, message[RecordBatch.PHYSICAL_RECEIVE]);
                }
            };
        });
    }
}
