package mpj2prv.internal.merge.translate;

import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import java.nio.ByteBuffer;
import mpj2prv.internal.formats.extrae.RecordCursor;
import mpj2prv.internal.formats.extrae.Releases;
import mpj2prv.internal.merge.options.MergeOptions;
import mpj2prv.internal.merge.plan.Losses;
import mpj2prv.internal.merge.plan.Task;
import mpj2prv.internal.runtime.base.Anomaly;
import mpj2prv.internal.runtime.base.Limits;
import mpj2prv.internal.runtime.base.Tally;

/** One task during translation: its threads, and what they share. */
public final class TracedTask {
    final Object[] locals = new Object[TaskLocal.LIMIT];
    boolean muted;
    int virtualThreads;

    private final Translation translation;
    private final Task task;
    private final MergeOptions options;
    private final Tally tally;
    private final TimeMap timeMap;
    private final boolean movesTimes;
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
    private long now;
    private long lastTime;

    private boolean justSwitched;
    private boolean hasFreeThreads;

    TracedTask(Translation translation, Task task, Translator translator, Tally tally) {
        this.translation = translation;
        this.task = task;
        this.tally = tally;
        options = translation.job().options();
        seenRows = translator.seenRows;
        shift = task.shift();
        timeMap = translator.pass.timeMap(task);
        movesTimes = timeMap != TimeMap.IDENTITY;
        symbols = new TaskSymbols(task, translator.pass.findings(), translation.modules(), options, tally);
        releases = options.input.version.isEmpty() ? symbols.releases() : Releases.of(options.input.version);
        rows = translation.catalog().indexFor(releases);
        mailbox = new Mailbox(task, translator.halves, translator.pass, tally);
        counterSets = new CounterSets(translation.counterTypes(), task.application(), tally);
        threads = new TracedThread[task.threads().size()];
        for (int thread = 0; thread < threads.length; thread++) {
            threads[thread] = new TracedThread(this, translator.output, thread);
        }
    }

    void translate(int threadNumber, RecordCursor record) {
        EventEntry row = rows.find(record.type());
        if (row == null && (row = findUnusual(record.type())) == null) {
            return;
        }
        seenRows[row.index] = true;
        hasFreeThreads |= row.ofFreeThreads;
        now = record.time() + shift;
        if (now < 0) {
            tally.count(Anomaly.EARLY_RECORD);
            now = 0;
        }
        TracedThread thread = thread(threadNumber);
        lastTime = Math.max(lastTime, thread.time());
        row.action.apply(row, record, thread);
        if (record.hasCounters() && row.carriesCounters) {
            thread.counters().read(record);
        }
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

    private void count(Anomaly anomaly, int type) {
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
        ending.checkWorkers(task, threads, hasFreeThreads, new Losses(options.input.salvage, tally));
        findings().addTask(task, new RankDefinitions.Outcome(virtualThreads, ending.isWhole(), releases), lastTime);
        return lastTime;
    }

    /** One of its threads, brought to the time of the current record. */
    public TracedThread thread(int number) {
        TracedThread thread = threads[number];
        thread.moveTo(movesTimes ? timeMap.map(now) : now);
        return thread;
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
        new TaskReader(translation.job(), task, new Losses(true, new Tally()), ByteBuffer::allocate).read(visitor);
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
