package mpj2prv.internal.merge.translate;

import java.io.Serializable;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import mpj2prv.internal.merge.plan.Task;
import mpj2prv.internal.merge.symbols.MemoryObject;
import mpj2prv.internal.merge.symbols.Site;
import mpj2prv.internal.runtime.diagnostics.Tally;
import mpj2prv.internal.runtime.ranks.Ranks;
import mpj2prv.internal.runtime.threads.Registry;

/**
 * What a rank learns while translating, apart from the records. Thread-safe.
 *
 * <p>Things that need an id get a placeholder: their number on this rank, times the ranks, plus this rank. It is
 * unique across the job without any message.
 */
public final class RankDefinitions implements Serializable {
    /** How a task's translation ended. */
    public record Outcome(int virtualThreads, boolean ended, int releases) implements Serializable {}

    /** Counted labels stop here, so that one garbage value cannot fill the disk with them. */
    private static final long MOST_COUNTED_LABELS = 1 << 16;

    private final transient Ranks ranks;
    private final Registry<Communicator> communicators = new Registry<>();
    private final Registry<Site> sites = new Registry<>();
    private final Registry<MemoryObject> objects = new Registry<>();
    private final Registry<String> files = new Registry<>();
    private final LabelCollector labels = new LabelCollector();
    private final Map<String, Integer> programs = new HashMap<>();
    private final Map<String, Integer> moduleUsers = new HashMap<>();
    private final Map<Integer, Outcome> outcomes = new TreeMap<>();
    private final Map<Integer, Long> largestValues = new HashMap<>();
    private final Map<Integer, Integer> registrations = new HashMap<>();
    private final BitSet seenRows = new BitSet();
    private long endTime;
    private long readBytes;
    private volatile boolean skimmed;

    public RankDefinitions(Ranks ranks) {
        this.ranks = ranks;
    }

    public static int placeholder(int number, int rank, int ranks) {
        return Math.addExact(Math.multiplyExact(number, ranks), rank);
    }

    private int placeholder(int number) {
        return placeholder(number, ranks.rank(), ranks.size());
    }

    public int numberCommunicator(Communicator communicator) {
        return placeholder(communicators.numberOf(communicator));
    }

    public int numberObject(MemoryObject object) {
        for (Site caller : object.callers()) {
            sites.numberOf(caller);
        }
        return placeholder(objects.numberOf(object));
    }

    synchronized int numberSite(Site site, Task task) {
        moduleUsers.put(
                site.module(), Math.min(task.index(), moduleUsers.getOrDefault(site.module(), Integer.MAX_VALUE)));
        return placeholder(sites.numberOf(site));
    }

    int numberFile(String path) {
        return placeholder(files.numberOf(path));
    }

    synchronized void addProgram(String path, Task task) {
        programs.put(path, Math.min(task.index(), programs.getOrDefault(path, Integer.MAX_VALUE)));
    }

    synchronized void addTask(Task task, Outcome outcome, long lastTime) {
        outcomes.put(task.index(), outcome);
        endTime = Math.max(endTime, lastTime);
    }

    synchronized void noteReading(Task task) {
        readBytes += task.bytes();
    }

    public synchronized long readBytes() {
        return readBytes;
    }

    void noteSkimming() {
        skimmed = true;
    }

    /** Whether records after the end of a cut were skipped. */
    public boolean isSkimmed() {
        return skimmed;
    }

    synchronized void countUpTo(int type, long value) {
        largestValues.merge(type, Math.min(value, MOST_COUNTED_LABELS), Math::max);
    }

    /** Once for each task that registers a user's type as stacked or as holding addresses. */
    public synchronized void countRegistration(int type) {
        registrations.merge(type, 1, Integer::sum);
    }

    synchronized void addSeenRows(boolean[] seen) {
        for (int row = 0; row < seen.length; row++) {
            seenRows.set(row, seen[row] || seenRows.get(row));
        }
    }

    public List<Communicator> communicators() {
        return communicators.entries();
    }

    public List<Site> sites() {
        return sites.entries();
    }

    public List<MemoryObject> objects() {
        return objects.entries();
    }

    public List<String> files() {
        return files.entries();
    }

    public LabelCollector labels() {
        return labels;
    }

    /** Each program's path, with the first task that ran it. */
    public Map<String, Integer> programs() {
        return programs;
    }

    /** Each module that holds a site, with the first task that met one there. */
    public Map<String, Integer> moduleUsers() {
        return moduleUsers;
    }

    /** By task. */
    public Map<Integer, Outcome> outcomes() {
        return outcomes;
    }

    public Map<Integer, Long> largestValues() {
        return largestValues;
    }

    public Map<Integer, Integer> registrations() {
        return registrations;
    }

    /** Whether a record of that entry of {@link Catalog#rows} occurred. */
    public boolean saw(int row) {
        return seenRows.get(row);
    }

    /** Adds what a later rank has learnt, except the things that it has numbered. */
    public void add(RankDefinitions other, Tally tally) {
        labels.addAll(other.labels, tally);
        seenRows.or(other.seenRows);
        outcomes.putAll(other.outcomes);
        other.largestValues.forEach(this::countUpTo);
        other.registrations.forEach((type, count) -> registrations.merge(type, count, Integer::sum));
        other.moduleUsers.forEach(moduleUsers::putIfAbsent);
        other.programs.forEach(programs::putIfAbsent);
    }

    public synchronized long endTime() {
        return endTime;
    }
}
