package mpj2prv.internal.edit.clocks;

import java.util.function.Supplier;
import mpj2prv.internal.trace.Header;
import mpj2prv.internal.trace.Needs;
import mpj2prv.internal.trace.segments.Trace;

/** When each MPI message between two tasks leaves and arrives: all that the clock repair knows of a trace. */
record Arrows(Trace trace) {
    interface Visitor {
        void visit(int sendingTask, long sent, int receivingTask, long received);
    }

    /** Gives each worker a visitor of its own for this rank's messages. All ranks call this together. */
    void forEach(Supplier<Visitor> visitors) {
        Header header = trace.definitions().header();
        trace.dealByTask(Needs.MESSAGES, () -> {
            Visitor visitor = visitors.get();
            return record -> {
                while (record.next()) {
                    // A GPU's copy or an OpenMP task may well begin before the call that starts it has been recorded.
                    if (record.isMpiBetweenTasks(header)) {
                        visitor.visit(
                                header.taskOf(record.thread()),
                                record.time(),
                                header.taskOf(record.receiver()),
                                record.physicalReceive());
                    }
                }
            };
        });
    }
}
