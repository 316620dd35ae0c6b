package mpj2prv.internal.analysis.replay;

import java.io.Serializable;
import java.util.Arrays;
import mpj2prv.internal.analysis.account.Ledger;
import mpj2prv.internal.analysis.activity.Contexts;

/** What the sections that one worker has played add up to. */
final class ReplaySums implements Serializable {
    final Ledger ledger = new Ledger();
    final WaitStates waits;
    final long[] ideal;

    /** By section, where the critical path leaves it. */
    final long[] endsOfPath;

    int lastThreadOfPath;

    // How far the replay can be trusted.
    long brokenMessages;
    long unknownCollectives;
    long largestLag;
    boolean isMismatched;
    boolean isIncomplete;

    ReplaySums(Scripts scripts, Contexts contexts) {
        waits = new WaitStates(scripts.activity.workforce().focus, contexts);
        ideal = new long[scripts.clocks.count];
        endsOfPath = new long[scripts.sections];
    }

    void add(ReplaySums other) {
        ledger.add(other.ledger);
        waits.add(other.waits);
        Arrays.setAll(ideal, clock -> ideal[clock] + other.ideal[clock]);
        Arrays.setAll(endsOfPath, section -> Math.max(endsOfPath[section], other.endsOfPath[section]));
        lastThreadOfPath = Math.max(lastThreadOfPath, other.lastThreadOfPath);
        brokenMessages += other.brokenMessages;
        unknownCollectives += other.unknownCollectives;
        largestLag = Math.max(largestLag, other.largestLag);
        isMismatched |= other.isMismatched;
        isIncomplete |= other.isIncomplete;
    }
}
