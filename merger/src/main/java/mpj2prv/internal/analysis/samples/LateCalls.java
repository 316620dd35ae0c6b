package mpj2prv.internal.analysis.samples;

import java.util.BitSet;
import mpj2prv.internal.analysis.activity.Scope;
import mpj2prv.internal.analysis.activity.Steps;
import mpj2prv.internal.analysis.activity.ThreadLog;
import mpj2prv.internal.trace.CallKind;

/** A cursor that tells which late call one thread's work leads up to. Work before a collective that is never late leads up to none, since that brings the tasks into step. */
final class LateCalls {
    static final int NONE = 0;

    /** The site of the call that {@link #advanceTo} has reached, or {@link #NONE}. */
    int site;

    /** When that call ends. */
    long until;

    private final ThreadLog log;
    private final Steps steps;
    private final BitSet lateSites;
    private final long end;

    LateCalls(ThreadLog log, BitSet lateSites, Scope focus) {
        this.log = log;
        this.lateSites = lateSites;
        steps = log.steps();
        end = focus.to;
    }

    /** Times must not step back. */
    void advanceTo(long time) {
        while (until <= time) {
            if (!steps.next() || steps.begin >= end) {
                site = NONE;
                until = Long.MAX_VALUE;
            } else if (steps.isCall) {
                int here = log.contexts.siteOf(steps.context);
                CallKind kind = log.contexts.kind(steps.context);
                site = lateSites.get(here) ? here : NONE;
                until = site != NONE || kind == CallKind.BARRIER || kind == CallKind.EXCHANGE ? steps.end : until;
            }
        }
    }
}
