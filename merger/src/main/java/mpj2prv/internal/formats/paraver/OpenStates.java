package mpj2prv.internal.formats.paraver;

import it.unimi.dsi.fastutil.ints.Int2ObjectLinkedOpenHashMap;
import mpj2prv.internal.trace.Cells;
import mpj2prv.internal.trace.Fold;
import mpj2prv.internal.trace.Records;

/**
 * Stands before a fold, and gives the states that end at -1 their end: the begin of their thread's next state, or else
 * the end of the trace. It holds each such state back until that is known.
 */
final class OpenStates implements Fold {
    private record Held(Records state, long begin) {}

    private final Fold fold;
    private final Int2ObjectLinkedOpenHashMap<Held> byThread = new Int2ObjectLinkedOpenHashMap<>(0);

    OpenStates(Fold fold) {
        this.fold = fold;
    }

    @Override
    public void accept(Records record) {
        while (record.next()) {
            boolean isOpen = record.kind() == Records.STATE && record.end() == Cells.OPEN_END;
            Held before = record.kind() == Records.STATE ? byThread.get(record.thread()) : null;
            if (before != null && (record.time() >= before.begin || isOpen)) {
                pass(byThread.remove(record.thread()), record.time());
            }
            if (isOpen) {
                byThread.put(record.thread(), new Held(record.copy(), record.time()));
            } else {
                fold.accept(record.copy());
            }
        }
    }

    private void pass(Held held, long end) {
        held.state.setEnd(Math.max(held.begin, end));
        fold.accept(held.state);
    }

    void finish(long traceEnd) {
        byThread.values().forEach(held -> pass(held, traceEnd));
        fold.finishTasks();
    }
}
