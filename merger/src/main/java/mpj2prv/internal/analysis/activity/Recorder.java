package mpj2prv.internal.analysis.activity;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.runtime.store.Series;
import mpj2prv.internal.trace.Records;
import mpj2prv.internal.trace.Trait;

/** The fold of an analysis: it hands each record to what follows its thread. */
public final class Recorder implements Consumer<Records> {
    /** More would not fit the caches, and sort no faster. */
    private static final int MAX_TABLE_BYTES = 8 << 20;

    /** What is known of one thread while the trace is read. */
    record Followed(ThreadLog log, ThreadStates states, MpiCalls calls) {}

    public final Figures figures;
    public final Contexts contexts;

    /** Between tasks. Only the calls tell whether a line within one is a message. */
    public final Traffic traffic;

    public final List<ThreadLog> logs = new ArrayList<>();

    /** The marker events of the first thread that has any: their times, inverted where the value is 0. */
    public final LongArrayList markers = new LongArrayList();

    public int markedThread = Integer.MAX_VALUE;
    long latest;

    private final Activity activity;
    private final Scope scope;
    private final Vocabulary vocabulary;
    private final UsefulCounters counters;
    private final boolean mayHoldProbes;
    private final long[] end = new long[ThreadLog.EXTRA + 1];
    private final List<ThreadLog> buffered = new ArrayList<>();

    Recorder(Activity activity) {
        this.activity = activity;
        scope = activity.scope;
        vocabulary = activity.vocabulary;
        figures = new Figures(vocabulary);
        contexts = new Contexts(vocabulary);
        traffic = new Traffic(scope, activity.context.store(), tableBytes(activity.context), figures);
        counters = new UsefulCounters(scope, vocabulary.definitions.labels(), figures);
        mayHoldProbes = vocabulary.mayHoldProbes();
    }

    /** Of a worker's memory, what one sorter or table may take. */
    public static int tableBytes(RankContext context) {
        return Math.min(MAX_TABLE_BYTES, context.budget().bytesPerWorker() / 4);
    }

    @Override
    public void accept(Records records) {
        while (records.next()) {
            long until = records.kind() == Records.STATE ? records.end() : records.time();
            latest = Math.max(latest, until);
            if (!scope.hasThread(records.thread())) {
                continue;
            } else if (records.kind() == Records.MESSAGE) {
                message(records);
                continue;
            }
            Followed thread = follow(records.thread());
            thread.log.times.lastTime = Math.max(thread.log.times.lastTime, until);
            if (records.kind() == Records.STATE) {
                thread.states.state(records.time(), until, records.state());
            } else {
                events(thread, records);
            }
        }
    }

    private Followed follow(int thread) {
        Followed followed = activity.threads[thread];
        return followed == null ? meet(thread) : followed;
    }

    private Followed meet(int thread) {
        // Past so many, those that were met first are likely to be done.
        if (activity.taskByTask && buffered.size() >= activity.mostBuffered) {
            buffered.forEach(ThreadLog::putBuffersAway);
            buffered.clear();
        }
        ThreadLog log = new ThreadLog(thread, contexts, vocabulary.dimensions().size(), activity::newSeries);
        logs.add(log);
        buffered.add(log);
        activity.threads[thread] =
                new Followed(log, new ThreadStates(log, scope, figures), new MpiCalls(log, scope, vocabulary, figures));
        return activity.threads[thread];
    }

    private void events(Followed thread, Records records) {
        for (int event = 0; event < records.events(); event++) {
            Vocabulary.Use use = vocabulary.useOf(records.type(event));
            if (use == null) {
                continue;
            }
            if (use.family >= 0) {
                thread.calls.event(use.family, records.time(), records.value(event));
            }
            if (use.family < 0 || use.marker || use.dimensions.length > 0) {
                other(thread, use, records.time(), records.type(event), records.value(event));
            }
        }
    }

    private void other(Followed thread, Vocabulary.Use use, long time, int type, long value) {
        for (int dimension : use.dimensions) {
            thread.calls.change(dimension, time, value);
        }
        if (use.trait == Trait.ON_DEVICE) {
            thread.log.times.onDevice = true;
        } else if (use.trait == Trait.TRACING_MODE) {
            boolean isFirst = thread.log.thread == scope.header.firstThreadOf(scope.header.taskOf(thread.log.thread));
            thread.states.mode(time, value, isFirst && vocabulary.hasSummaries());
        } else if (use.trait != null) {
            thread.calls.detail(use.trait, time, value);
        }
        if (use.outerFrame >= 0) {
            thread.calls.outerFrame(use.outerFrame, time, value);
        }
        if (use.counter >= 0) {
            thread.calls.read(time, use.counter, value);
        }
        if (use.ofIpc) {
            counters.event(thread.states.counters, time, type, value);
        }
        if (use.timeInMpi) {
            thread.states.summary(time, value);
        }
        if (use.marker && thread.log.thread <= markedThread) {
            markers.size(thread.log.thread < markedThread ? 0 : markers.size());
            markedThread = thread.log.thread;
            markers.add(value == 0 ? ~time : time);
        }
    }

    private void message(Records message) {
        if (!scope.hasThread(message.receiver())) {
            return;
        }
        long sent = message.time();
        if (message.leavesHere()) {
            add(
                    follow(message.thread()).log.sends,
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
            ThreadLog receiver = follow(message.receiver()).log;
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

    /** {@code traceEnd} ends what is still open. */
    void finish(long traceEnd) {
        for (ThreadLog log : logs) {
            activity.threads[log.thread].calls.closeAll(traceEnd);
            log.putBuffersAway();
        }
    }
}
