package mpj2prv.internal.analysis.account;

import java.io.Serializable;
import mpj2prv.internal.analysis.activity.Largest;

/** The worst case of a ledger's entry: one call or stretch of the culprit. The order of offering does not change the choice. */
public final class Example implements Serializable {
    /** Its size is the time that one thread lost. */
    public final Largest record = new Largest();

    /** When the loss began. For a late call, that is before the call. */
    public long since;

    // The thread that lost the time, and the site where it did.
    public int loser = Integer.MAX_VALUE;
    public int loserSite;

    public void offer(long lost, int thread, long from, long to, long itsSince, int itsLoser, int itsLoserSite) {
        if (lost >= record.size
                && (record.offer(lost, thread, from, to)
                        || (lost == record.size
                                && thread == record.thread
                                && from == record.from
                                && (itsLoser != loser ? itsLoser < loser : itsSince < since)))) {
            since = itsSince;
            loser = itsLoser;
            loserSite = itsLoserSite;
        }
    }

    public void offer(Example other) {
        offer(
                other.record.size,
                other.record.thread,
                other.record.from,
                other.record.to,
                other.since,
                other.loser,
                other.loserSite);
    }
}
