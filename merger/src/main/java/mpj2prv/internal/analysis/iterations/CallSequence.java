package mpj2prv.internal.analysis.iterations;

import it.unimi.dsi.fastutil.HashCommon;
import mpj2prv.internal.analysis.activity.Recorder;
import mpj2prv.internal.analysis.activity.Steps;
import mpj2prv.internal.analysis.activity.ThreadLog;
import mpj2prv.internal.analysis.activity.Vocabulary;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.runtime.store.Tuples;
import mpj2prv.internal.trace.CallKind;
import mpj2prv.internal.trace.calls.Call;

/** One thread's MPI calls and parallel regions as a sequence of symbols, in which like calls are equal. */
final class CallSequence {
    interface Visitor {
        /** {@code work} is the time outside MPI since the symbol before. Returns whether to go on. */
        boolean symbol(long symbol, long end, long work);
    }

    private final ThreadLog log;

    CallSequence(ThreadLog log, RankContext context) {
        this.log = log;
        log.sends = log.sends.inOrder(Recorder.tableBytes(context));
    }

    /** How many symbols there are at most. */
    long length() {
        return log.times.calls + log.times.regions;
    }

    /** Visits the symbols in order. {@code byPartner} makes sends to different threads different symbols, which matters where the trace has no call sites. */
    void read(boolean byPartner, Visitor visitor) {
        Tuples sent = log.sends.unsorted();
        long[] send = sent.next();
        long region = 0;
        long work = 0;
        long[] held = null;
        for (Steps step = log.steps(); step.next(); ) {
            long[] keys = log.contexts.keys(step.context);
            CallKind kind = log.contexts.kind(step.context);
            long symbol;
            if (step.isCall && kind != CallKind.POLL) {
                symbol = HashCommon.mix(keys[Vocabulary.CALL]) + keys[Vocabulary.CALLER];
                for (;
                        send != null && send[ThreadLog.TIME] < Call.sendsUntil(step.begin, step.end);
                        send = sent.next()) {
                    symbol += byPartner && send[ThreadLog.TIME] >= step.begin
                            ? HashCommon.mix(~send[ThreadLog.PARTNER])
                            : 0;
                }
            } else {
                symbol = step.isCall || keys[Vocabulary.REGION] == region ? 0 : region;
                region = step.isCall ? region : keys[Vocabulary.REGION];
            }
            if (symbol != 0) {
                long end = step.isCall ? step.end : step.begin;
                // How often a program waits for some of its requests depends on chance.
                if (held != null && held[0] == symbol && kind == CallKind.RECEIVE && work < step.end - step.begin) {
                    held[1] = end;
                } else if (held != null && !visitor.symbol(held[0], held[1], held[2])) {
                    return;
                } else {
                    held = new long[] {symbol, end, kind == CallKind.INIT ? 0 : work};
                }
                work = 0;
            }
            work += step.isCall ? 0 : step.end - step.begin;
        }
        if (held != null) {
            visitor.symbol(held[0], held[1], held[2]);
        }
    }
}
