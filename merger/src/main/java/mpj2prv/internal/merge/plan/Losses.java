package mpj2prv.internal.merge.plan;

import mpj2prv.internal.runtime.diagnostics.Anomaly;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.diagnostics.Tally;

/** Decides what happens when part of a run is gone: a refusal, or under {@code -salvage} a line in the summary. */
public record Losses(boolean salvage, Tally tally) {
    public void report(Anomaly kind, Object place, String cause) {
        report(kind, 1, place, cause);
    }

    public void report(Anomaly kind, long count, Object place, String cause) {
        if (!salvage) {
            throw Failure.in(place, cause, "restore the run from a whole copy, or merge what is left with -salvage");
        }
        tally.add(kind, count);
        tally.describe(kind, place + ": " + cause);
    }
}
