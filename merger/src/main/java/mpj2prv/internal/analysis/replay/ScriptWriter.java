package mpj2prv.internal.analysis.replay;

import mpj2prv.internal.analysis.account.Cause;
import mpj2prv.internal.analysis.account.Loss;
import mpj2prv.internal.analysis.account.ThreadAccount;
import mpj2prv.internal.analysis.activity.Activity;
import mpj2prv.internal.analysis.activity.Doing;
import mpj2prv.internal.analysis.activity.Meetings;
import mpj2prv.internal.analysis.activity.Phases;
import mpj2prv.internal.analysis.activity.Scope;
import mpj2prv.internal.analysis.activity.Steps;
import mpj2prv.internal.analysis.activity.ThreadLog;
import mpj2prv.internal.analysis.activity.ThreadTimes;
import mpj2prv.internal.analysis.activity.Traffic;
import mpj2prv.internal.analysis.activity.Vocabulary;
import mpj2prv.internal.runtime.store.PairWriter;
import mpj2prv.internal.runtime.store.Series;
import mpj2prv.internal.runtime.store.Tuples;
import mpj2prv.internal.trace.CallKind;
import mpj2prv.internal.trace.Span;

/** Walks one thread's phases. It hands them to the thread's account, and writes the MPI calls that involve others into its scripts. */
final class ScriptWriter {
    private final Scripts scripts;
    private final int player;
    private final ThreadLog log;
    private final ThreadAccount account;
    private final Activity activity;
    private final Scope focus;
    private final MessageLinks messages;
    private final Tuples followers;

    /** The entry and the exit of each meeting that ends a section. */
    private final long[][] cuts;

    private final ScriptPacker packer;
    private int section = -1;
    private long[] follower;
    private long longestWork;
    private long longestIo;

    private long openCollectives;

    ScriptWriter(
            Scripts scripts, int player, ThreadLog log, ThreadAccount account, Tuples followers, Traffic withinTasks) {
        this.scripts = scripts;
        this.player = player;
        this.log = log;
        this.account = account;
        this.followers = followers;
        activity = scripts.activity;
        focus = activity.workforce().focus;
        messages = new MessageLinks(log, activity, withinTasks);
        cuts = scripts.sections == 1
                ? new long[0][]
                : activity.meetings().orElseThrow().choose(log, scripts.sections - 1);
        // Once they are spilled, each worker holds a block of every script of its section.
        int blockBytes = Series.blockBytes(
                activity.context.budget(),
                (long) scripts.threads.length
                        * Math.min(scripts.sections, activity.context.workers().count()));
        packer = new ScriptPacker(scripts.clocks, new PairWriter(scripts.chainOf(0, player), blockBytes));
        follower = followers.next();
    }

    void write() {
        beginSection(0);
        long lastTime = 0;
        for (Phases phase = activity.phasesOf(log); phase.next(); ) {
            account.add(phase);
            if (phase.doing == Doing.MPI) {
                addCall(phase);
            } else if (phase.doing != Doing.ENDED) {
                addOutside(phase);
            }
            lastTime = phase.doing == Doing.ENDED
                    ? lastTime
                    : phase.isCall ? Math.min(phase.end, Math.max(phase.callEnd, log.times.lastTime)) : phase.end;
        }
        addLooseEnds(lastTime, Long.MAX_VALUE, 0);
        messages.finish();
        write(lastTime, 0, 0, 0, Cause.TRANSFER, 1);
        packer.finish();
    }

    private void beginSection(long time) {
        section++;
        packer.beginSection(
                scripts.chainOf(section, player),
                section,
                new Span(time, section < cuts.length ? cuts[section][1] : Long.MAX_VALUE));
    }

    private void addOutside(Phases phase) {
        if (messages.nextTime() < phase.end) {
            addLooseEnds(phase.begin, phase.end, log.contexts.joined(phase.context));
        }
        Loss loss = phase.doing == Doing.IO
                ? Loss.IO
                : phase.doing == Doing.FLUSH ? Loss.FLUSH : phase.doing == Doing.GPU ? Loss.OFFLOAD : null;
        addBetweenCalls(phase, loss);
    }

    private void addBetweenCalls(Phases phase, Loss loss) {
        packer.pass(loss, phase.begin, phase.end);
        long time = focus.overlap(phase.begin, phase.end);
        if (loss == Loss.FLUSH) {
            packer.addFlush(time);
        } else if (loss == Loss.IO) {
            packer.addIo(time);
            packer.ioSite = time > longestIo ? log.contexts.siteOf(phase.context) : packer.ioSite;
            longestIo = Math.max(longestIo, time);
        } else if (time > longestWork && phase.doing != Doing.MPI) {
            longestWork = time;
            packer.workSite =
                    log.contexts.keys(phase.context)[Vocabulary.FUNCTION] == 0 ? 0 : log.contexts.siteOf(phase.context);
        }
    }

    private void addLooseEnds(long begin, long end, int context) {
        for (long time; (time = messages.nextTime()) < end; ) {
            messages.takeLooseEnds(time);
            if (!messages.isEmpty()) {
                put(Math.max(begin, time), 0, context, 0, Cause.TRANSFER, 1);
            }
        }
    }

    private void addCall(Phases phase) {
        CallKind kind = phase.kind;
        boolean waits = switch (kind) {
            case RECEIVE, SEND_RECEIVE, WAIT, WAIT_MANY, PROBE -> true;
            default -> kind.isPoll() && phase.detail == Steps.AFTER_FAILED_POLLS;
        };
        messages.takeCall(phase.begin, phase.end, kind, waits);
        long detail = waits ? collectiveEndedBy(kind) : phase.detail;
        openCollectives += kind == CallKind.IMMEDIATE_COLLECTIVE ? 1 : 0;
        int threads = 1;
        if (follower != null && follower[0] == phase.begin && phase.end > phase.begin) {
            threads += (int) follower[1];
            follower = followers.next();
        }
        Cause rest = restOf(phase, kind);
        if (messages.isEmpty() && !kind.isCollective() && !kind.isWindowEpoch() && !(waits && detail != 0)) {
            account.addLoneCall(phase, rest, threads);
            if (rest != Cause.TRANSFER && !activity.followsDimemas) {
                addBetweenCalls(phase, rest.loss);
            }
            return;
        }
        put(phase.begin, phase.end - phase.begin, log.contexts.joined(phase.context), detail, rest, threads);
        if (phase.end > phase.callEnd) {
            packer.pass(null, phase.callEnd, Math.min(phase.end, log.times.lastTime));
        }
        if (section < cuts.length
                && phase.begin == cuts[section][0]
                && phase.end == cuts[section][1]
                && Meetings.isMeeting(kind, detail, activity.worlds)) {
            beginSection(phase.end);
        }
    }

    /** As in Dimemas, an MPI_Wait that receives nothing completes the oldest immediate collective. */
    private long collectiveEndedBy(CallKind kind) {
        if (kind == CallKind.WAIT && messages.received == 0 && openCollectives > 0) {
            openCollectives--;
            return Script.ENDS_COLLECTIVE;
        }
        boolean mayEnd = kind == CallKind.WAIT_MANY || (kind == CallKind.POLL && messages.received == 0);
        return mayEnd && log.times.calls(CallKind.IMMEDIATE_COLLECTIVE) ? Script.MAY_END_COLLECTIVE : 0;
    }

    /** What the call's time is put down to, apart from any wait that the replay finds. */
    private Cause restOf(Phases phase, CallKind kind) {
        if (2 * phase.flushed > phase.end - phase.begin) {
            return Cause.FLUSH;
        }
        return switch (kind) {
            case LOCAL, INIT -> Cause.MPI_OVERHEAD;
            case FINALIZE -> phase.end > phase.callEnd ? Cause.NOT_RUNNING : Cause.MPI_OVERHEAD;
            case FILE, FILE_COLLECTIVE -> Cause.IO;
            case WINDOW_LOCK, WINDOW_UNLOCK -> Cause.ONE_SIDED;
            case BLOCKING_SEND, RECEIVE, SEND_RECEIVE, WAIT, WAIT_MANY, PROBE ->
                lacksLines(phase, kind) ? Cause.NO_MESSAGE_LINE : Cause.TRANSFER;
            case POLL, POLLING_PROBE ->
                phase.detail == Steps.AFTER_FAILED_POLLS
                        ? (lacksLines(phase, kind) ? Cause.NO_MESSAGE_LINE : Cause.TRANSFER)
                        : messages.received == 0 ? Cause.FAILED_POLL : Cause.TRANSFER;
            default -> Cause.TRANSFER;
        };
    }

    /** Whether the call may have waited for a message that has no line: as after a filter, or where a cut ends during the call. */
    private boolean lacksLines(Phases phase, CallKind kind) {
        ThreadTimes times = log.times;
        if (times.foreignMessages > 0 || (phase.end >= focus.header.endTime() && messages.received == 0)) {
            return true;
        }
        if (messages.sent + messages.received > 0) {
            return false;
        }
        if (kind.isProbe()) {
            return times.messages == 0;
        }
        boolean mayEndSends = times.messages > 0
                && (times.calls(CallKind.IMMEDIATE_SEND)
                        || times.calls(CallKind.IMMEDIATE_SYNCHRONOUS_SEND)
                        || times.calls(CallKind.START));
        return !kind.completesRequests() || !(mayEndSends || times.calls(CallKind.IMMEDIATE_COLLECTIVE));
    }

    private void put(long begin, long length, int context, long detail, Cause rest, int threads) {
        if (activity.window.contains(begin)) {
            write(begin, length, context, detail, rest, threads);
        }
        messages.clear();
        // Divided rather than reset, so that a short call between the work and the late call does not hide that work.
        longestWork /= 4;
        longestIo /= 4;
    }

    /** Before the scope, a call's waits do not matter. After it they still steer the critical path, but not the ideal time. */
    private void write(long begin, long length, int context, long detail, Cause rest, int threads) {
        Scope scope = activity.scope;
        int kept = begin + length < scope.from
                ? Script.TAKES | Script.PROGRESS
                : begin >= scope.to ? Script.ALL_FLAGS & ~Script.DEPENDS : Script.ALL_FLAGS;
        packer.addCall(begin, begin + length, context, detail, rest, threads);
        messages.offers.write(packer, Script.ALL_FLAGS, activity.window);
        messages.needs.write(packer, kept, activity.window);
    }
}
