package mpj2prv.internal.analysis.replay;

import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import mpj2prv.internal.analysis.activity.Contexts;
import mpj2prv.internal.analysis.activity.KeyedSums;
import mpj2prv.internal.analysis.activity.Largest;
import mpj2prv.internal.analysis.activity.Scope;
import mpj2prv.internal.runtime.numbers.Sum;
import mpj2prv.internal.trace.CallKind;

/**
 * Adds up the waits, and traces each to its cause. While the late partner was itself waiting, the fault is not its own,
 * and passes back to whatever held that one up.
 *
 * <p>For example, task 3 waits from 0 to 50 for a message of task 2, which itself waited from 0 to 40 for task 1. Then
 * 40 of the 50 go to task 1's call site, and 10 to task 2's. Only a thread's latest wait is remembered, so blame passes
 * back through that one alone.
 */
public final class Blame {
    /** How a call was held up. */
    public enum Lateness {
        SENDER,
        RECEIVER,
        MEMBER,
        ROOT;

        public boolean isOfMessage() {
            return this == SENDER || this == RECEIVER;
        }
    }

    /** A thread's latest wait. Most of it goes back to {@code cause}, on the thread {@code origin}. */
    record Wait(long from, long to, Cause cause, int origin) {}

    /** The waits of one sort, by the task and call site of the partner that they waited for. */
    public static final class Waits {
        public final KeyedSums byTask = new KeyedSums();

        /** Waiting time. The key's upper 32 bits are the partner's task, and its lower 32 the partner's call site. */
        public final Long2LongOpenHashMap byTaskAndSite = new Long2LongOpenHashMap();

        /** The longest wait for each task. */
        public final Int2ObjectOpenHashMap<Largest> longest = new Int2ObjectOpenHashMap<>();
    }

    /** All the waiting that is caused by threads that reach one call site late. */
    public static final class Cause {
        public final Lateness lateness;
        public final int site;

        /** The waiting time, summed over all threads that waited. */
        public final Sum lost = new Sum();

        /** The total lateness. Each late arrival counts once, however many threads waited for it. */
        public long delay;

        /** The part of that delay that was added further down a chain of tasks, each waiting for the one before. */
        public long delayInChain;

        public long count;
        public final Int2LongOpenHashMap byTask = new Int2LongOpenHashMap(2);

        /** The waiting time, by the context of the work that made the partner late. */
        public final Int2LongOpenHashMap byWork = new Int2LongOpenHashMap(2);

        // The longest wait, and the context of the call that it was spent in.
        public final Largest longest = new Largest();
        public int longestContext;

        private Cause(Lateness lateness, int site) {
            this.lateness = lateness;
            this.site = site;
        }
    }

    public final Waits lateSenders = new Waits();
    public final Waits lateReceivers = new Waits();
    public final Waits atCollectives = new Waits();

    // Waiting time, by the thread that waited and by the context of its call.
    public final long[] byThread;
    public final long[] byContext;

    /** Waiting time by context, including the waits that the tables leave out: at MPI_Init and MPI_Finalize, and a root's after the first member has come. */
    public final long[] explainedByContext;

    private final Scope scope;
    private final CriticalPath path;
    private final ReplayListener listener;
    private final int[] sites;
    private final long[] blamedUntil;
    private final Map<Lateness, Cause[]> causes = new EnumMap<>(Lateness.class);

    Blame(Scope scope, Contexts contexts, CriticalPath path, ReplayListener listener) {
        this.scope = scope;
        this.listener = listener;
        this.path = path;
        sites = IntStream.range(0, contexts.count()).map(contexts::siteOf).toArray();
        byThread = new long[scope.header.threads()];
        blamedUntil = new long[byThread.length];
        byContext = new long[contexts.count()];
        explainedByContext = new long[contexts.count()];
        for (Lateness lateness : Lateness.values()) {
            causes.put(lateness, new Cause[contexts.count()]);
        }
    }

    public List<Cause> causes() {
        return causes.values().stream()
                .flatMap(Arrays::stream)
                .filter(Objects::nonNull)
                .toList();
    }

    void addMessage(Player waiter) {
        boolean ofSender = waiter.heldAs == Script.AWAITS_SENDER;
        Lateness lateness = ofSender ? Lateness.SENDER : Lateness.RECEIVER;
        long time = scope.overlap(waiter.begin, waiter.heldUntil);
        count(
                ofSender ? lateSenders : lateReceivers,
                waiter.thread,
                waiter.context,
                waiter.begin,
                time,
                waiter.heldBy,
                waiter.holder);
        explainedByContext[waiter.context] += time;
        if (time > 0) {
            long partnerTime = waiter.holder == null ? waiter.heldUntil : waiter.holder.time();
            listener.waited(waiter.thread, waiter.begin, waiter.heldUntil, lateness, waiter.heldBy, partnerTime);
        }
        if (waiter.holder != null) {
            path.add(waiter.thread, waiter.heldUntil, waiter.heldBy);
            trace(lateness, waiter, waiter.context, waiter.begin, waiter.heldUntil, waiter.holder);
        }
    }

    void addCollective(Player waiter, Entry own, long end, CallKind kind, Entry awaited, Entry countedUntil) {
        long until = Math.min(end, awaited.time());
        path.add(waiter.thread, until, awaited.thread());
        explainedByContext[own.context()] += scope.overlap(own.time(), until);
        if (!kind.isStartOrEnd()) {
            long time = scope.overlap(own.time(), Math.min(end, countedUntil.time()));
            count(atCollectives, waiter.thread, own.context(), own.time(), time, countedUntil.thread(), countedUntil);
        }
        // How the launcher starts the tasks is no fault of the program.
        if (kind != CallKind.INIT) {
            Lateness lateness = kind == CallKind.FROM_ROOT ? Lateness.ROOT : Lateness.MEMBER;
            trace(lateness, waiter, own.context(), own.time(), until, awaited);
            if (scope.overlap(own.time(), until) > 0) {
                listener.waited(waiter.thread, own.time(), until, lateness, awaited.thread(), awaited.time());
            }
        }
    }

    private void count(Waits waits, int thread, int context, long begin, long time, int partner, Entry entry) {
        if (time > 0) {
            long task = scope.header.taskOf(partner);
            waits.byTask.of(task).add(time);
            waits.byTaskAndSite.addTo(task << Integer.SIZE | (entry == null ? 0 : sites[entry.context()]), time);
            byThread[thread] += time;
            byContext[context] += time;
            long from = Math.max(begin, scope.from);
            waits.longest
                    .computeIfAbsent((int) task, (IntFunction<Largest>) unused -> new Largest())
                    .offer(time, thread, from, from + time);
        }
    }

    private void trace(Lateness lateness, Player waiter, int context, long from, long to, Entry late) {
        if (scope.overlap(from, to) == 0) {
            return;
        }
        Wait earlier = late.lastWait();
        long passed = earlier == null ? 0 : Math.max(0, Math.min(to, earlier.to) - Math.max(from, earlier.from));
        long inherited = passed == 0 ? 0 : scope.overlap(Math.max(from, earlier.from), Math.min(to, earlier.to));
        long own = scope.overlap(from, to) - inherited;
        boolean inChain = 4 * passed >= to - from && lateness == Lateness.SENDER && earlier.cause.lateness == lateness;
        Cause cause = inChain ? earlier.cause : causeOf(lateness, sites[late.context()]);
        if (inherited > 0) {
            earlier.cause.lost.add(inherited);
            earlier.cause.byTask.addTo(scope.header.taskOf(earlier.origin), inherited);
        }
        if (own > 0) {
            cause.lost.add(own);
            cause.byTask.addTo(scope.header.taskOf(late.thread()), own);
            cause.byWork.addTo(sites[late.work()], own);
            long delay = scope.overlap(Math.max(blamedUntil[late.thread()], passed > 0 ? earlier.to : from), to);
            blamedUntil[late.thread()] = Math.max(blamedUntil[late.thread()], to);
            cause.delay += delay;
            cause.delayInChain += inChain ? delay : 0;
            cause.count += delay > 0 ? 1 : 0;
            if (cause.longest.offer(
                    own + inherited, waiter.thread, Math.max(from, scope.from), Math.min(to, scope.to))) {
                cause.longestContext = context;
            }
        }
        waiter.lastWait = 2 * passed >= to - from || inChain
                ? new Wait(from, to, earlier.cause, earlier.origin)
                : new Wait(from, to, cause, late.thread());
    }

    private Cause causeOf(Lateness lateness, int site) {
        Cause[] bySite = causes.get(lateness);
        if (bySite[site] == null) {
            bySite[site] = new Cause(lateness, site);
        }
        return bySite[site];
    }
}
