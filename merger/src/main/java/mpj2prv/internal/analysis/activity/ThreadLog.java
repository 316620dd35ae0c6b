package mpj2prv.internal.analysis.activity;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import mpj2prv.internal.runtime.store.Series;
import mpj2prv.internal.runtime.store.Tuples;

/** What one thread did during the whole trace, packed in the store, and its sums within the scope. */
@SuppressWarnings("EnumOrdinal") // Tracks are looked up per record, and are not stored anywhere.
public final class ThreadLog {
    // The columns of one end of a message. The partner's time is that of the send, or for a send that of the posting.
    public static final int TIME = 0;
    public static final int PARTNER = 1;
    public static final int PARTNER_TIME = 2;

    /** Of a send: its bytes. Of a posting: 1 if the sender may wait for it. Of an arrival: its sender's stall, or 0. */
    public static final int DETAIL = 3;

    // Only a send has these: how long after it the data had left, and the flags below. Above the flag of progress
    // stands how long the message took.
    public static final int LEFT = 4;
    public static final int FLAGS = 5;

    public static final long MAY_AWAIT_POSTING = 1;
    public static final long MAY_AWAIT_PROGRESS = 2;
    public static final int FLAG_BITS = 2;

    /** From this size on, a blocking send waits for its receive even on an ideal network, as in Dimemas. */
    public static final long LEAST_RENDEZVOUS_BYTES = 1 << 15;

    /** The series of a log. Each tuple begins with a time. */
    public enum Track {
        SENDS(FLAGS + 1),
        ARRIVALS(DETAIL + 1),
        POSTINGS(DETAIL + 1),
        /** The times from which a slow message may have needed this thread to call MPI. */
        STALLS(1),
        /** The entry and the exit of each of the {@link Meetings}. */
        MEETINGS(2),
        /** When the thread changes to another path of its {@link FunctionTree}, and that path. */
        FUNCTION_PATHS(2),

        PAUSES(Phases.WIDTH),
        /** The begin and length of each stretch with {@link FailedPolls} between other calls, and their share of it. */
        SCATTERED_POLLS(3);

        private static final int COUNT = values().length;

        private final int width;

        Track(int width) {
            this.width = width;
        }
    }

    /** How many series and logs a usual thread fills. */
    static final int SERIES = 8;

    public final int thread;
    public final Contexts contexts;
    public final ThreadTimes times = new ThreadTimes();

    /** By dimension; null where the thread has no such events. */
    public final ThreadTable[] tables;

    /** Null unless the thread runs instrumented functions. */
    public FunctionTree functions;

    long meetingCount;

    final StepLog steps;
    final StretchLog running;

    // Null until the thread has such a stretch.
    private StretchLog untraced;
    private StretchLog offCpu;

    private final Activity activity;

    /** By track. Most threads fill only a few, and a run may have a million threads. */
    private final Series[] tracks = new Series[Track.COUNT];

    ThreadLog(int thread, Contexts contexts, Activity activity) {
        this.thread = thread;
        this.contexts = contexts;
        this.activity = activity;
        tables = new ThreadTable[activity.vocabulary.dimensions().size()];
        steps = new StepLog(activity.newPairs());
        running = new StretchLog(activity.newPairs());
    }

    void add(Track track, long[] tuple) {
        if (tracks[track.ordinal()] == null) {
            tracks[track.ordinal()] = activity.newSeries(track.width);
        }
        tracks[track.ordinal()].add(tuple);
    }

    void addUntraced(long begin, long end) {
        untraced = orNew(untraced);
        untraced.add(begin, end);
    }

    void addOffCpu(long begin, long end) {
        offCpu = orNew(offCpu);
        offCpu.add(begin, end);
    }

    private StretchLog orNew(StretchLog log) {
        return log == null ? new StretchLog(activity.newPairs()) : log;
    }

    /** The track's tuples as they came. */
    public Tuples read(Track track) {
        return tracks[track.ordinal()] == null ? () -> null : tracks[track.ordinal()].unsorted();
    }

    /** The track's tuples by their first columns. It cannot be read again. */
    public Tuples sorted(Track track, int keyColumns, int sortBytes) {
        return tracks[track.ordinal()] == null ? () -> null : tracks[track.ordinal()].sorted(keyColumns, sortBytes);
    }

    /** Puts the track in order of time, for any number of readings. */
    public void order(Track track, int sortBytes) {
        tracks[track.ordinal()] = tracks[track.ordinal()] == null ? null : tracks[track.ordinal()].inOrder(sortBytes);
    }

    public void release(Track track) {
        if (tracks[track.ordinal()] != null) {
            tracks[track.ordinal()].release();
            tracks[track.ordinal()] = null;
        }
    }

    /** The times of the keys that occur within the scope, in order of key. */
    public List<ThreadTable.KeyTime> timesBy(int dimension) {
        return tables[dimension] == null
                ? List.of()
                : tables[dimension].tallies().stream()
                        .filter(time -> time.count + time.inclusive > 0)
                        .sorted(Comparator.comparingLong(time -> time.key))
                        .toList();
    }

    public Steps steps() {
        return steps.read(times.lastTime);
    }

    /** The stretches in the state Running, without the time spent polling. */
    public Stretches running() {
        return running.read();
    }

    /** The stretches in which tracing was off. */
    public Stretches untraced() {
        return orNew(untraced).read();
    }

    /** The parts of the Running stretches in which a counter of CPU time stood still. */
    public Stretches offCpu() {
        return orNew(offCpu).read();
    }

    private Stream<StretchLog> stretchLogs() {
        return Stream.of(running, untraced, offCpu).filter(Objects::nonNull);
    }

    void putBuffersAway() {
        steps.blocks();
        stretchLogs().forEach(StretchLog::blocks);
        for (Series track : tracks) {
            if (track != null) {
                track.blocks();
            }
        }
    }

    void release() {
        Arrays.stream(Track.values()).forEach(this::release);
        steps.blocks().release();
        stretchLogs().forEach(log -> log.blocks().release());
    }
}
