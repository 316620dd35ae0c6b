package mpj2prv.internal.analysis.report;

import mpj2prv.internal.trace.Roles;

/** Count and time per MPI call. As in Paraver, a call lasts until the thread's next event of the same type. */
final class MpiCalls {
    private final Scope scope;
    private final int[] types;
    private final Roles roles;
    private final Waits waits;
    private final Figures figures;

    /** {@code types} are those of MPI's calls, rising. */
    MpiCalls(Scope scope, int[] types, Roles roles, Waits waits, Figures figures) {
        this.scope = scope;
        this.types = types;
        this.roles = roles;
        this.waits = waits;
        this.figures = figures;
    }

    /** Returns whether the event is that of an MPI call. */
    boolean event(ThreadProgress thread, long time, int type, long call) {
        for (int family = 0; family < types.length && type >= types[family]; family++) {
            if (type == types[family]) {
                enter(thread, time, family, call);
                return true;
            }
        }
        return false;
    }

    private void enter(ThreadProgress thread, long time, int family, long call) {
        if (thread.openCall[family] != 0) {
            close(thread, family, thread.openCall[family], thread.openedAt[family], time);
        }
        thread.openCall[family] = call;
        thread.openedAt[family] = time;
        if (call != 0 && thread.depth++ == 0) {
            thread.enteredAt = time;
        }
    }

    private void close(ThreadProgress thread, int family, long call, long begin, long end) {
        if (--thread.depth == 0) {
            thread.inMpi.add(scope.overlap(thread.enteredAt, end));
        }
        long time = scope.overlap(begin, end);
        if (time > 0 || scope.hasTime(begin)) {
            figures.calls.get(family).of(call).add(time);
            waits.call(thread.thread, roles.awaitedBy(types[family], call), begin, end);
        }
    }

    /** Ends the calls that a killed or cut run left open. */
    void closeAll(ThreadProgress thread, long time) {
        for (int family = 0; family < types.length; family++) {
            enter(thread, time, family, 0);
        }
    }
}
