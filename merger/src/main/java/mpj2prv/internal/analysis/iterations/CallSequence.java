package mpj2prv.internal.analysis.iterations;

import it.unimi.dsi.fastutil.HashCommon;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import mpj2prv.internal.analysis.activity.Activity;
import mpj2prv.internal.analysis.activity.Doing;
import mpj2prv.internal.analysis.activity.Phases;
import mpj2prv.internal.analysis.activity.Recorder;
import mpj2prv.internal.analysis.activity.Steps;
import mpj2prv.internal.analysis.activity.ThreadLog;
import mpj2prv.internal.analysis.activity.ThreadTimes;
import mpj2prv.internal.analysis.activity.Vocabulary;
import mpj2prv.internal.runtime.store.Tuples;
import mpj2prv.internal.trace.CallKind;
import mpj2prv.internal.trace.calls.Call;

/** One thread's MPI calls and parallel regions as a sequence of symbols, in which like calls are equal. */
final class CallSequence {
    /** A thread with fewer MPI calls than this has no loop of them, and its calls of a GPU count instead. */
    private static final int FEW_CALLS = 16;

    interface Visitor {
        /** {@code time} has passed since the symbol before. Returns whether to go on. */
        boolean symbol(long symbol, int context, long end, long time);
    }

    private final ThreadLog log;
    final Activity activity;

    /** By context. That of calls that say nothing of the program's steps is 0. */
    private final long[] symbols;

    // The latest symbol. It is held back, since the next may be joined to it.
    private long held;
    private int heldContext;
    private long heldEnd;
    private long endBefore;

    // The context of the latest region, or -1. It ends only where the thread goes on alone, since it may wait for
    // others after its own part.
    private int region;
    private boolean hasLeftRegion;

    private Tuples sends;
    private long[] send;

    CallSequence(ThreadLog log, Activity activity) {
        this.log = log;
        this.activity = activity;
        log.order(ThreadLog.Track.SENDS, Recorder.tableBytes(activity.context));
        symbols = IntStream.range(0, log.contexts.count())
                .mapToLong(this::symbolOf)
                .toArray();
    }

    /** How often a program polls, asks for its rank or writes to a file has little to do with its steps. */
    private long symbolOf(int context) {
        long[] keys = log.contexts.keys(context);
        CallKind kind = log.contexts.kind(context);
        boolean counts = log.contexts.doing(context) == Doing.MPI
                ? !kind.isPoll() && kind != CallKind.LOCAL
                : log.contexts.doing(context) == Doing.GPU && log.times.calls < FEW_CALLS;
        return counts
                ? LongStream.of(activity.vocabulary.frames(keys))
                        .reduce(
                                HashCommon.mix(keys[Vocabulary.CALL]) + keys[Vocabulary.CALLER],
                                (hash, frame) -> HashCommon.mix(hash) + frame)
                : 0;
    }

    /** How many symbols there are at most. */
    long length() {
        return log.times.calls + log.times.gpuCalls + log.times.regions;
    }

    /** The thread's traced time between MPI_Init and MPI_Finalize. */
    long time() {
        ThreadTimes times = log.times;
        long end = times.beginOfFinalize > times.endOfInit ? times.beginOfFinalize : times.lastTime;
        long begin = Math.max(
                times.endOfInit, activity.vocabulary.definitions.recorded().from());
        return end - begin - log.untraced().overlap(begin, end);
    }

    String nameOf(int context) {
        long[] keys = log.contexts.keys(context);
        return keys[Vocabulary.CALL] == 0
                ? activity.vocabulary.name(Vocabulary.REGION, keys[Vocabulary.REGION])
                : activity.vocabulary.name(Vocabulary.CALL, keys[Vocabulary.CALL]);
    }

    /** Visits the symbols in order. {@code byPartner} also tells calls apart by their receivers and communicators, which matters where the
     * trace has no call sites, or one line serves several. */
    void read(boolean byPartner, Visitor visitor) {
        sends = log.read(ThreadLog.Track.SENDS);
        send = sends.next();
        held = 0;
        endBefore = log.times.endOfInit;
        region = -1;
        hasLeftRegion = false;
        boolean hasRegions = log.times.regions > 0;
        for (Phases phase = activity.phasesOf(log); hasRegions ? phase.next() : phase.nextCall(); ) {
            if ((hasRegions && !followRegions(phase, visitor))
                    || (phase.isCall && symbols[phase.context] != 0 && !addCall(phase, byPartner, visitor))) {
                return;
            }
        }
        if (region < 0 || addRegion(log.times.lastTime, visitor)) {
            add(0, 0, 0, visitor);
        }
    }

    /** Returns whether to go on, as the methods that add a symbol do. */
    private boolean followRegions(Phases phase, Visitor visitor) {
        boolean isInRegion = log.contexts.keys(phase.context)[Vocabulary.REGION] != 0;
        if (hasLeftRegion
                && (isInRegion
                        || phase.isCall
                        || phase.doing == Doing.ENDED
                        || (phase.doing == Doing.WORK && !log.contexts.isParallel(phase.context)))) {
            if (!addRegion(phase.begin, visitor)) {
                return false;
            }
            region = -1;
        }
        region = isInRegion && !phase.isCall && region < 0 ? phase.context : region;
        hasLeftRegion = region >= 0 && !isInRegion;
        return true;
    }

    private boolean addRegion(long end, Visitor visitor) {
        return add(log.contexts.keys(region)[Vocabulary.REGION], region, end, visitor);
    }

    private boolean addCall(Phases phase, boolean byPartner, Visitor visitor) {
        CallKind kind = phase.kind;
        long symbol = symbols[phase.context] + (byPartner ? partnersOf(phase, kind) : 0);
        // How often a program waits for some of its requests depends on chance.
        if (symbol == held
                && (kind == CallKind.RECEIVE || kind == CallKind.WAIT_MANY)
                && phase.begin - heldEnd < phase.end - phase.begin) {
            heldEnd = phase.end;
            return true;
        }
        return add(symbol, phase.context, phase.callEnd, visitor);
    }

    /** A hash of the call's receivers and its communicator. */
    private long partnersOf(Phases call, CallKind kind) {
        long hash =
                kind.isCollective() && !kind.lacksCommunicator() ? HashCommon.mix(call.detail >>> Steps.FLAG_BITS) : 0;
        for (long until = Call.sendsUntil(call.begin, call.callEnd);
                send != null && send[ThreadLog.TIME] < until;
                send = sends.next()) {
            hash += send[ThreadLog.TIME] >= call.begin ? HashCommon.mix(~send[ThreadLog.PARTNER]) : 0;
        }
        return hash;
    }

    private boolean add(long symbol, int context, long end, Visitor visitor) {
        boolean goesOn = held == 0 || visitor.symbol(held, heldContext, heldEnd, Math.max(0, heldEnd - endBefore));
        endBefore = held == 0 ? endBefore : Math.max(endBefore, heldEnd);
        held = symbol;
        heldContext = context;
        heldEnd = end;
        return goesOn;
    }
}
