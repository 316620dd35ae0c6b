package mpj2prv.internal.analysis.replay;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;
import mpj2prv.internal.analysis.account.TaskAccount;
import mpj2prv.internal.analysis.account.ThreadAccount;
import mpj2prv.internal.analysis.activity.Activity;
import mpj2prv.internal.analysis.activity.Phases;
import mpj2prv.internal.analysis.activity.Scope;
import mpj2prv.internal.analysis.activity.ThreadLog;
import mpj2prv.internal.analysis.activity.Traffic;
import mpj2prv.internal.runtime.job.ChainExchange;
import mpj2prv.internal.runtime.ranks.Ranks;
import mpj2prv.internal.runtime.store.BlockStore;
import mpj2prv.internal.runtime.store.Chain;
import mpj2prv.internal.runtime.store.PairReader;
import mpj2prv.internal.runtime.threads.Budget;
import mpj2prv.internal.trace.CallKind;
import mpj2prv.internal.trace.Header;

/** The scripts of all threads, cut into sections at {@link Meetings}. The cuts depend on the trace alone, and not on the ranks or threads. */
public final class Scripts {
    private static final int LEAST_CALLS_PER_SECTION = 1 << 14;
    private static final int MOST_SECTIONS = 1 << 10;

    /** Each script takes a block at least, so a run of many threads has fewer sections. Beyond the first number, each script must be worth its memory. */
    private static final int FREE_SCRIPTS = 1 << 16;

    private static final int LEAST_CALLS_PER_FURTHER_SCRIPT = 64;
    private static final int MOST_SCRIPTS = 1 << 20;

    public final IdealClocks clocks;

    final Activity activity;
    final int sections;

    /** The threads that have scripts, in order. */
    final int[] threads;

    /** How many ranks play sections. Each of them has one share of the sections. */
    private final int shares;

    /** For each share and thread, the {@link Script}s of the share's sections. A block's stamp is its section. */
    private final Chain[] scripts;

    /** All ranks call this together. */
    public Scripts(Activity activity, Scope iterations) {
        this.activity = activity;
        clocks = new IdealClocks(activity, iterations);
        BitSet callers = activity.workforce().callers;
        Header header = activity.scope.header;
        threads = callers.isEmpty()
                ? Arrays.stream(activity.scope.tasks())
                        .map(header::firstThreadOf)
                        .filter(unused -> clocks.hasFurtherLevels())
                        .toArray()
                : callers.stream().toArray();
        long calls = activity.context
                .ranks()
                .sum(activity.ownLogs().stream()
                        .mapToLong(log -> log.times.calls)
                        .sum());
        // An immediate collective may be open across a meeting.
        long cuts = activity.anyThread(times -> times.calls(CallKind.IMMEDIATE_COLLECTIVE))
                ? 0
                : activity.meetings().map(all -> all.count).orElse(0L);
        sections = Budget.clamp(
                Math.min(
                        Math.min(calls / LEAST_CALLS_PER_SECTION, cuts + 1),
                        Budget.clamp(calls / LEAST_CALLS_PER_FURTHER_SCRIPT, FREE_SCRIPTS, MOST_SCRIPTS)
                                / Math.max(1, threads.length)),
                1,
                MOST_SECTIONS);
        shares = Math.min(sections, activity.context.ranks().size());
        scripts = new Chain[shares * threads.length];
    }

    /** The chain that holds the script. {@code player} is an index of {@link #threads}. */
    Chain chainOf(int section, int player) {
        return chain(section * shares / sections * threads.length + player);
    }

    PairReader read(int section, int player) {
        return PairReader.ofStamp(chainOf(section, player), section);
    }

    private Chain chain(int index) {
        if (scripts[index] == null) {
            scripts[index] = activity.context.store().newChain(BlockStore.Lifetime.UNTIL_MATCHED);
        }
        return scripts[index];
    }

    /** Books the task's time and writes its scripts. Messages within the task that prove to be MPI's are added to the traffic. */
    public void write(TaskAccount task, Traffic withinTasks) {
        for (ThreadLog log : task.logs()) {
            ThreadAccount account = task.of(log);
            int player = Arrays.binarySearch(threads, log.thread);
            if (player >= 0) {
                new ScriptWriter(this, player, log, account, task.followersOf(log), withinTasks).write();
            } else {
                for (Phases phase = activity.phasesOf(log); phase.next(); ) {
                    account.add(phase);
                }
            }
            account.finish();
        }
    }

    /** The rank's first section. Given the number of ranks, it returns the number of sections. */
    int firstSectionOf(int rank) {
        return activity.context.ranks().firstShareOf(rank, sections);
    }

    /** Moves each section's scripts to the rank that plays it. All ranks call this together. */
    void deal() {
        Ranks ranks = activity.context.ranks();
        ChainExchange.collect(ranks, this::chain, rank -> ranks.firstShareOf(rank, shares) * threads.length);
    }

    void release() {
        Arrays.stream(scripts).filter(Objects::nonNull).forEach(Chain::release);
    }
}
