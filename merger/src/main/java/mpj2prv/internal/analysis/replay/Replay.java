package mpj2prv.internal.analysis.replay;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import mpj2prv.internal.analysis.account.Ledger;
import mpj2prv.internal.analysis.activity.Activity;
import mpj2prv.internal.analysis.activity.Contexts;
import mpj2prv.internal.analysis.activity.Recorder;
import mpj2prv.internal.runtime.job.ChainExchange;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.runtime.ranks.Ranks;
import mpj2prv.internal.runtime.threads.PerWorker;

/**
 * Replays all threads' MPI calls, to book their waits and to find the run's length on an ideal network. All ideal clocks agree at a
 * meeting, so the sections between meetings are played side by side, on all threads of all ranks, and their results add up. Only rank 0 has the results.
 */
public final class Replay {
    /** Clocks of different nodes may differ by this much without any message showing it. */
    private static final long LEAST_LAG_BETWEEN_NODES = 1_000_000;

    /** About what a section holds for each thread while it is played, with its entries in the worker's ledger. */
    private static final int BYTES_PER_PLAYER = 4 << 10;

    /**
     * How far the replay can be trusted.
     *
     * @param isConsistent whether the messages and collectives fit together; if not, the collectives are left unmatched
     * @param unknownCollectives the calls on communicators that the trace does not define, which wait for nobody here
     * @param largestLag by how much a member left a barrier or the like before the last had entered, at most
     */
    public record Verdict(boolean isConsistent, long unknownCollectives, long largestLag) implements Serializable {}

    public final CriticalPath path;
    public final ReplayOutline outline;

    private final Activity activity;
    private final Scripts scripts;
    private final Contexts contexts;
    private final Optional<ReplayOutline> whole;
    private final List<SectionLog> logs = new ArrayList<>();
    private ReplaySums sums;

    /** On rank 0, {@code whole} is present if the scripts hold only a window of the run. */
    public Replay(Scripts scripts, Contexts contexts, Optional<ReplayOutline> whole) {
        this.scripts = scripts;
        this.contexts = contexts;
        this.whole = whole;
        activity = scripts.activity;
        outline = new ReplayOutline(activity);
        path = new CriticalPath(activity);
    }

    /** {@code lagOfMessages} is by how much a message arrives before it is sent, at most. All ranks call this together. */
    public void run(long lagOfMessages, ReplayListener listener) {
        Ranks ranks = activity.context.ranks();
        boolean keepsWaits = ranks.share(() -> listener != ReplayListener.NONE);
        scripts.deal();
        playAll(Optional.of(new CommunicatorTasks(activity.scope)), keepsWaits);
        outline.verdict = ranks.share(() -> whole.map(known -> known.verdict).orElseGet(() -> judge(lagOfMessages)));
        if (!outline.verdict.isConsistent) {
            // Wrongly matched collectives have passed wrong blame on to the messages.
            logs.forEach(SectionLog::release);
            playAll(Optional.empty(), keepsWaits);
        }
        scripts.release();
        ChainExchange.collect(
                ranks,
                index -> logs.get(index / SectionLog.CHAINS).chains[index % SectionLog.CHAINS],
                rank -> rank == 0 ? 0 : SectionLog.CHAINS * logs.size());
        for (int section = 0; section < logs.size() && ranks.isRoot(); section++) {
            logs.get(section).deliver(section == 0 ? 0 : sums.endsOfPath[section - 1], path, outline, listener);
            logs.get(section).release();
        }
        outline.endOfPath = new ReplayOutline.Place(sums.lastThreadOfPath, sums.endsOfPath[logs.size() - 1]);
        outline.findCleanTimes(Recorder.tableBytes(activity.context));
    }

    private void playAll(Optional<CommunicatorTasks> communicators, boolean keepsWaits) {
        RankContext context = activity.context;
        logs.clear();
        IntStream.range(0, scripts.sections)
                .forEach(unused -> logs.add(new SectionLog(context.store(), keepsWaits, activity.outline.cells() > 1)));
        PerWorker<ReplaySums> byWorker = new PerWorker<>(context.workers(), () -> new ReplaySums(scripts, contexts));
        int first = scripts.firstSectionOf(context.ranks().rank());
        context.workers()
                .forEachWithin(
                        context.budget().workingBytes() / 2 / BYTES_PER_PLAYER / (scripts.threads.length + 1),
                        scripts.firstSectionOf(context.ranks().rank() + 1) - first,
                        (worker, index) -> play(first + index, communicators, byWorker.of(worker)));
        sums = byWorker.sum(ReplaySums::add).orElseGet(() -> new ReplaySums(scripts, contexts));
        context.ranks().sendToRoot(sums, sums::add);
    }

    private void play(int section, Optional<CommunicatorTasks> communicators, ReplaySums own) {
        SectionLog log = logs.get(section);
        boolean isLast = section == logs.size() - 1;
        log.begin();
        ReplayOutline.Place end = new Playback(scripts, section, contexts, communicators, own, log).play(isLast);
        log.finish(whole.map(known -> known.pathAfter(activity.scope)).orElse(end));
        own.endsOfPath[section] = end.time();
        own.lastThreadOfPath = isLast ? end.thread() : own.lastThreadOfPath;
    }

    /** If some calls are missing, and matched calls lie far apart in time, the wrong ones were matched. */
    private Verdict judge(long lagOfMessages) {
        long tolerance = activity.scope.header.nodes() == 1 ? 0 : Math.max(LEAST_LAG_BETWEEN_NODES, 2 * lagOfMessages);
        boolean linesUp = !sums.isMismatched && !(sums.isIncomplete && sums.largestLag > tolerance);
        return new Verdict(sums.brokenMessages == 0 && linesUp, sums.unknownCollectives, sums.largestLag);
    }

    public Verdict verdict() {
        return outline.verdict;
    }

    public Ledger ledger() {
        return sums.ledger;
    }

    public WaitStates waits() {
        return sums.waits;
    }

    /**
     * How long one of the {@link IdealClocks}' spans would take.
     *
     * @param lastTime when the last thread's records end; no network shortens the time after that
     */
    public IdealClocks.Times idealTimes(int span, long lastTime) {
        long[] ideal = sums.ideal.clone();
        if (!activity.followsDimemas) {
            scripts.clocks.advance(ideal, null, lastTime, activity.scope.header.endTime());
        }
        return scripts.clocks.timesOf(ideal, span);
    }

    /** Whether the replay had anything to take away: MPI calls, I/O or calls of a GPU. */
    public boolean hasScripts() {
        return scripts.threads.length > 0;
    }
}
