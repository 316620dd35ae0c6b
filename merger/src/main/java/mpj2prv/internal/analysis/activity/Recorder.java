package mpj2prv.internal.analysis.activity;

import java.util.ArrayList;
import java.util.List;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.trace.Records;
import mpj2prv.internal.trace.calls.CallFold;
import mpj2prv.internal.trace.calls.ThreadListener;

/** Receives one fold's calls and messages, and writes them into the logs of their threads. */
public final class Recorder implements CallFold.Sink {
    /** A larger table would not fit the CPU's caches, and would sort no faster. */
    private static final int MAX_TABLE_BYTES = 8 << 20;

    public final Figures figures = new Figures();
    public final Contexts contexts;

    /**
     * The messages between different tasks. A line within one task is added later, once the calls show that it is
     * MPI's.
     */
    public final Traffic traffic;

    public final List<ThreadLog> logs = new ArrayList<>();

    private final Activity activity;
    private final Scope scope;

    private final MessageRecorder messages;
    private final RecentStacks stacks;
    private final List<ThreadLog> unfinished = new ArrayList<>();

    Recorder(Activity activity) {
        this.activity = activity;
        scope = activity.scope;

        contexts = new Contexts(activity.vocabulary);
        traffic = new Traffic(activity, figures);
        messages = new MessageRecorder(activity);
        stacks = new RecentStacks(activity.vocabulary);
    }

    /** How many bytes of a worker's memory one sorter or table may take. */
    public static int tableBytes(RankContext context) {
        return Math.min(MAX_TABLE_BYTES, context.budget().bytesPerWorker() / 4);
    }

    @Override
    public ThreadListener listenerOf(int thread) {
        return new ThreadRecorder(logOf(thread), activity, figures, stacks);
    }

    private ThreadLog logOf(int thread) {
        if (activity.logs[thread] == null) {
            ThreadLog log = new ThreadLog(thread, contexts, activity);
            logs.add(log);
            unfinished.add(log);
            activity.logs[thread] = log;
        }
        return activity.logs[thread];
    }

    @Override
    public void message(Records message) {
        int sender = message.thread();
        int receiver = message.receiver();
        int sendingTask = scope.header.taskOf(sender);
        int receivingTask = scope.header.taskOf(receiver);
        if (!scope.hasTask(sendingTask) || !scope.hasTask(receivingTask)) {
            countForeign(message);
            return;
        }
        messages.judge(message, sendingTask, receivingTask);
        if (message.leavesHere()) {
            logSend(message);
            if (sendingTask != receivingTask) {
                addTraffic(message);
            }
        }
        if (message.arrivesHere()) {
            messages.logReceive(message, logOf(receiver));
        }
    }

    private void countForeign(Records message) {
        boolean isSenderChosen = scope.hasThread(message.thread());
        if (isSenderChosen ? message.leavesHere() : scope.hasThread(message.receiver()) && message.arrivesHere()) {
            logOf(isSenderChosen ? message.thread() : message.receiver()).times.foreignMessages++;
        }
    }

    private void logSend(Records message) {
        activity.outline.noteWhole(
                Math.min(message.time(), Math.min(message.logicalReceive(), message.physicalReceive())),
                message.latestTime());
        messages.logSend(message, logOf(message.thread()));
    }

    private void addTraffic(Records message) {
        long sent = message.time();
        traffic.add(message.thread(), message.receiver(), sent, message.physicalSend(), message.bytes());
        if (scope.hasTime(sent)) {
            figures.backwards += message.physicalReceive() < sent ? 1 : 0;
            figures.largestLag = Math.max(figures.largestLag, sent - message.physicalReceive());
            figures.remainingLag = Math.max(figures.remainingLag, sent - messages.received);
        }
    }

    @Override
    public void finishTasks() {
        for (ThreadLog log : unfinished) {
            log.putBuffersAway();
            activity.outline.finish(log);
        }
        unfinished.clear();
    }
}
