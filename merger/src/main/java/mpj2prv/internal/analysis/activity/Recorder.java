package mpj2prv.internal.analysis.activity;

import java.util.ArrayList;
import java.util.List;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.runtime.store.Series;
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

    private final boolean mayHoldProbes;
    private final long[] end = new long[ThreadLog.EXTRA + 1];
    private final List<ThreadLog> unfinished = new ArrayList<>();

    Recorder(Activity activity) {
        this.activity = activity;
        scope = activity.scope;
        contexts = new Contexts(activity.vocabulary);
        traffic = new Traffic(scope, activity.context, figures);
        mayHoldProbes = activity.vocabulary.mayHoldProbes();
    }

    /** How many bytes of a worker's memory one sorter or table may take. */
    public static int tableBytes(RankContext context) {
        return Math.min(MAX_TABLE_BYTES, context.budget().bytesPerWorker() / 4);
    }

    @Override
    public ThreadListener listenerOf(int thread) {
        return new ThreadRecorder(logOf(thread), activity, figures);
    }

    private ThreadLog logOf(int thread) {
        if (activity.logs[thread] == null) {
            ThreadLog log = new ThreadLog(
                    thread, contexts, activity.vocabulary.dimensions().size(), activity::newSeries);
            logs.add(log);
            unfinished.add(log);
            activity.logs[thread] = log;
        }
        return activity.logs[thread];
    }

    @Override
    public void message(Records message) {
        if (!scope.hasThread(message.thread()) || !scope.hasThread(message.receiver())) {
            return;
        }
        long sent = message.time();
        if (message.leavesHere()) {
            activity.outline.noteWhole(
                    Math.min(sent, Math.min(message.logicalReceive(), message.physicalReceive())),
                    message.latestTime());
            add(
                    logOf(message.thread()).sends,
                    sent,
                    message.receiver(),
                    message.logicalReceive(),
                    message.bytes(),
                    message.physicalSend() - sent);
            if (scope.header.taskOf(message.thread()) != scope.header.taskOf(message.receiver())) {
                traffic.add(message.thread(), message.receiver(), sent, message.physicalSend(), message.bytes());
                if (message.physicalReceive() < sent && scope.hasTime(sent)) {
                    figures.backwards++;
                    figures.largestLag = Math.max(figures.largestLag, sent - message.physicalReceive());
                }
            }
        }
        if (message.arrivesHere()) {
            ThreadLog receiver = logOf(message.receiver());
            add(receiver.arrivals, message.physicalReceive(), message.thread(), sent, 0, 0);
            boolean awaited =
                    ThreadLog.mayAwaitPosting(message.bytes(), sent, message.physicalSend(), message.logicalReceive());
            if (awaited || mayHoldProbes) {
                add(receiver.postings, message.logicalReceive(), message.thread(), sent, 0, awaited ? 1 : 0);
            }
        }
    }

    private void add(Series series, long time, int partner, long partnerTime, long bytes, long extra) {
        end[ThreadLog.TIME] = time;
        end[ThreadLog.PARTNER] = partner;
        end[ThreadLog.PARTNER_TIME] = partnerTime;
        end[ThreadLog.BYTES] = bytes;
        end[ThreadLog.EXTRA] = extra;
        series.add(end);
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
