package mpj2prv.internal.merge.translate;

import java.util.EnumSet;
import java.util.Set;
import mpj2prv.internal.formats.extrae.RecordFile;
import mpj2prv.internal.merge.plan.Losses;
import mpj2prv.internal.merge.plan.Task;
import mpj2prv.internal.runtime.diagnostics.Anomaly;
import mpj2prv.internal.trace.State;

/** Tells from a task's last records whether its files are whole. A file cut between two records shows nothing else. */
public final class TaskEnding {
    private static final Set<State> IN_MPI = EnumSet.of(
            State.WAITING_MESSAGE,
            State.BLOCKING_SEND,
            State.PROBE,
            State.WAIT,
            State.IMMEDIATE_SEND,
            State.IMMEDIATE_RECEIVE,
            State.COLLECTIVE,
            State.SEND_RECEIVE);

    private boolean closed;
    private boolean switchedOff;
    private boolean muted;
    private boolean flushedWhileOff;
    private boolean everOff;

    TaskEnding() {}

    public void noteClosingRecord() {
        closed = true;
    }

    public void noteSwitch(boolean on) {
        switchedOff = !on;
        noteChange();
    }

    public void noteMute(boolean nowMuted) {
        muted = nowMuted;
        noteChange();
    }

    private void noteChange() {
        flushedWhileOff = false;
        everOff |= switchedOff || muted;
    }

    public void noteFlush() {
        flushedWhileOff = switchedOff || muted;
    }

    /** Whether the first thread's file reaches the program's end. */
    boolean isWhole() {
        return closed || flushedWhileOff;
    }

    /**
     * Reports the other threads that end inside a function or an MPI call, though the first has left all of its own.
     *
     * @param freeThreads whether the task has threads that the program need not wait for
     */
    void checkWorkers(Task task, TracedThread[] threads, boolean freeThreads, Losses losses) {
        // Records are missing by design where tracing was off, and a program may call exit() anywhere.
        if (!closed || everOff || task.application().isCircular() || threads[0].isInside(state -> true)) {
            return;
        }
        for (int number = 1; number < threads.length; number++) {
            if (threads[number].isInside(state -> IN_MPI.contains(state) || (state == State.RUNNING && !freeThreads))) {
                RecordFile file = task.files(number).get(0);
                new Losses(losses.salvage() || freeThreads, losses.tally())
                        .report(
                                Anomaly.UNFINISHED_THREAD,
                                file.path() + ", byte " + file.bytes(),
                                "the file ends inside a call, though its task ran to the end");
            }
        }
    }
}
