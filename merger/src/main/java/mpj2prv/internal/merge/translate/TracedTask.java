package mpj2prv.internal.merge.translate;

import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.OptionalLong;
import mpj2prv.internal.formats.extrae.RecordCursor;
import mpj2prv.internal.formats.extrae.RecordFile;
import mpj2prv.internal.formats.extrae.Releases;
import mpj2prv.internal.merge.options.MergeOptions;
import mpj2prv.internal.merge.plan.Losses;
import mpj2prv.internal.merge.plan.Task;
import mpj2prv.internal.runtime.diagnostics.Anomaly;
import mpj2prv.internal.runtime.diagnostics.Limits;
import mpj2prv.internal.runtime.diagnostics.Tally;
import mpj2prv.internal.trace.segments.TaskOutput;

/** One task during translation: its threads, and what they share. */
public final class TracedTask {
    final Object[] locals = new Object[TaskLocal.LIMIT];
    boolean muted;
    int virtualThreads;

    private final Translation translation;
    private final Task task;
    private final MergeOptions options;
    private final Tally tally;

    private final TaskSymbols symbols;
    private final Mailbox mailbox;
    private final CounterSets counterSets;
    private final TracedThread[] threads;
    private final boolean[] seenRows;
    private final TaskEnding ending = new TaskEnding();
    private final long shift;
    private final IntOpenHashSet describedTypes = new IntOpenHashSet(0);
    private EntryIndex rows;
    private int releases;
    private boolean passedOver;
    private boolean skimmed;
    private boolean inStep;

    private boolean justSwitched;
    private boolean hasFreeThreads;

    TracedTask(Translation translation, Task task, Translator translator, List<TaskOutput> lanes, Tally tally) {
        this.translation = translation;
        this.task = task;
        this.tally = tally;
        options = translation.job().options();
        seenRows = translator.seenRows;
        shift = task.shift();

        symbols = new TaskSymbols(task, translation.findings(), translation.modules(), options, tally);
        releases = options.input.version.isEmpty() ? symbols.releases() : Releases.of(options.input.version);
        rows = translation.catalog().indexFor(releases);
        mailbox = new Mailbox(task, translator.halves, translation.plan(), tally);
        counterSets = new CounterSets(translation.counterTypes(), task.application(), tally);
        threads = new TracedThread[task.threads().size()];
        for (int lane = 0; lane < lanes.size(); lane++) {
            Long2IntOpenHashMap sites = new Long2IntOpenHashMap(0);
            for (int thread = lane; thread < threads.length; thread += lanes.size()) {
                threads[thread] = new TracedThread(this, lanes.get(lane), sites, thread);
            }
        }
    }

    void translate(int threadNumber, RecordCursor record) {
        EventEntry row = rows.find(record.type());
        if (row == null && (row = findUnusual(record.type())) == null) {
            return;
        }
        // Lanes only ever store true here, and asking first keeps the cache lines shared.
        if (!seenRows[row.index]) {
            seenRows[row.index] = true;
        }
        if (row.ofFreeThreads && !hasFreeThreads) {
            hasFreeThreads = true;
        }
        long now = record.time() + shift;
        if (now < 0) {
            tally.count(Anomaly.EARLY_RECORD);
            now = 0;
        }
        TracedThread thread = threads[threadNumber];
        thread.moveTo(now);
        row.action.apply(row, record, thread);
        if (record.hasCounters() && row.carriesCounters) {
            thread.counters().read(record);
        }
    }

    EntryIndex entries() {
        return rows;
    }

    /** Learns when the task ends without reading the rest of it. Returns false if its files' ends do not tell. */
    boolean passOver() {
        long end = 0;
        for (RecordFile file : task.allFiles()) {
            OptionalLong time = task.timeCheck(file).timeOfEnd();
            if (time.isEmpty()) {
                return false;
            }
            end = file.records() == 0 ? end : Math.max(end, time.getAsLong() + shift);
        }
        threads[0].moveTo(end);
        passedOver = true;
        return true;
    }

    /** Whether a reading of the task's own clock lies at or after that time of the trace. */
    boolean hasReached(long ownTime, long time) {
        return time != Long.MAX_VALUE && Math.max(0, ownTime + shift) >= time;
    }

    /** Agrees once no later record can complete a message that was begun before the cut's end. */
    boolean startSkimming(long endOfCut) {
        for (TracedThread thread : threads) {
            if (thread.isInCallSince(endOfCut)) {
                return false;
            }
        }
        for (Object local : locals) {
            if (local instanceof TaskLocal.Awaiting awaiting && awaiting.awaitsSince(endOfCut)) {
                return false;
            }
        }
        skimmed = true;
        findings().noteSkimming();
        return true;
    }

    /** Whether records after the end of a cut were skipped. */
    public boolean isSkimmed() {
        return skimmed;
    }

    /** From now on, even the rules that reach only their own thread must come in the order of time. */
    public void keepThreadsInStep() {
        inStep = true;
    }

    boolean mustStayInStep() {
        return inStep;
    }

    private EventEntry findUnusual(int type) {
        if (catalog().rowsFor(type).isEmpty()) {
            count(Anomaly.UNKNOWN_RECORD, type);
            return null;
        }
        releases = ReleaseEvidence.choose(task, catalog(), releases, tally);
        rows = catalog().indexFor(releases);
        return rows.find(type);
    }

    public void countInvalid(RecordCursor record) {
        count(Anomaly.INVALID_VALUE, record.type());
    }

    private synchronized void count(Anomaly anomaly, int type) {
        tally.count(anomaly);
        if (describedTypes.size() < Limits.COUNTER_SETS && describedTypes.add(type)) {
            tally.describe(anomaly, "type " + Integer.toUnsignedString(type));
        }
    }

    /** Returns the time of its latest record. */
    long finish() {
        for (Object local : locals) {
            if (local instanceof TaskLocal.Finishing finishing) {
                finishing.finish();
            }
        }
        if (!skimmed) {
            ending.checkWorkers(task, threads, hasFreeThreads, new Losses(options.input.salvage, tally));
        }
        long lastTime = 0;
        for (TracedThread thread : threads) {
            lastTime = Math.max(lastTime, thread.lastTime());
        }
        findings()
                .addTask(
                        task,
                        new RankDefinitions.Outcome(virtualThreads, passedOver || ending.isWhole(), releases),
                        lastTime);
        return lastTime;
    }

    TracedThread thread(int number) {
        return threads[number];
    }

    public int threadCount() {
        return threads.length;
    }

    /** While muted it writes no events, and keeps its states. */
    public void mute(boolean on) {
        muted = on;
    }

    public TaskEnding ending() {
        return ending;
    }

    /** Whether tracing was switched on or off since the counters were last set up. */
    public boolean justSwitchedTracing() {
        return justSwitched;
    }

    public void justSwitchedTracing(boolean switched) {
        justSwitched = switched;
    }

    /** Visits all its records from the start, in the same order, for the rare rule that must look ahead. */
    public void lookAhead(RecordVisitor visitor) {
        try (TaskReader reader = new TaskReader(
                translation.job(), task, TaskReader.READ_BYTES, new Losses(true, new Tally()), ByteBuffer::allocate)) {
            reader.open();
            reader.read(reader.streams(), Long.MAX_VALUE, Long.MAX_VALUE, visitor);
        }
    }

    public Translation translation() {
        return translation;
    }

    public Catalog catalog() {
        return translation.catalog();
    }

    public RankDefinitions findings() {
        return symbols.findings();
    }

    public Task plan() {
        return task;
    }

    public MergeOptions options() {
        return options;
    }

    public Tally tally() {
        return tally;
    }

    public TaskSymbols symbols() {
        return symbols;
    }

    public Mailbox mailbox() {
        return mailbox;
    }

    public CounterSets counterSets() {
        return counterSets;
    }
}
