package mpj2prv.internal.analysis.replay;

import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.Arrays;
import mpj2prv.internal.analysis.account.Cause;
import mpj2prv.internal.analysis.account.Excess;
import mpj2prv.internal.analysis.account.Ledger;
import mpj2prv.internal.analysis.activity.Contexts;
import mpj2prv.internal.analysis.activity.Scope;
import mpj2prv.internal.trace.CallKind;

/**
 * Books the calls of a replay, and passes each wait back to what held its cause up, as Scalasca's delay costs do.
 *
 * <p>It compares how the two threads spent their time since they were last in step: at a collective, or when one last waited for the
 * other. The wait is divided among the things that the late thread did more of. If task 2 is 50 late for task 1, because it worked 10
 * longer and waited 40 for task 3, then 10 go to task 2's call site, and 40 to whatever task 2's own wait went to. The same holds for I/O, flushes
 * and slow transfers.
 *
 * <p>In a pipeline no task works longer than another, but each begins only when the one before has ended. There, the late thread's
 * work after its own wait counts against it.
 */
final class Blame {
    private static final int WORK = 0;
    private static final int IO = 1;
    private static final int FLUSH = 2;
    private static final int IN_CALLS = 3;
    private static final int WAITED = 4;

    /** Forgetting a pair only makes its next comparison reach further back. */
    private static final int MOST_PAIRS = 1 << 16;

    /** What two threads had spent when one last waited for the other. */
    private record InStep(Spent ofLower, Spent ofHigher, long meetings) {}

    private final Scope focus;
    private final Contexts contexts;
    private final Ledger ledger;
    private final Long2ObjectOpenHashMap<InStep> pairs = new Long2ObjectOpenHashMap<>();
    private final long[] shares = new long[WAITED + 1];
    private final long[] sharesOfWaits = new long[Past.MOST_WAITS];
    private final Ledger.Entry[] causesOfWaits = new Ledger.Entry[Past.MOST_WAITS];

    // Of the wait that is being booked.
    private Spent ownBefore;
    private Spent lateBefore;
    private Spent lateNow;
    private Past.Wait waits;
    private long wait;
    private boolean isInChain;

    Blame(Scope focus, Contexts contexts, Ledger ledger) {
        this.focus = focus;
        this.contexts = contexts;
        this.ledger = ledger;
    }

    /** Books the call that the player leaves. How the launcher starts the tasks is no fault of the program, so MPI_Init has no wait. */
    void book(Player player) {
        long until = contexts.kind(player.context) == CallKind.INIT ? player.begin : player.heldUntil;
        wait = focus.overlap(player.begin, until);
        if (wait > 0) {
            bookWait(player);
        }
        long rest = focus.overlap(until, player.end);
        player.slowestCall -= player.slowestCall >> 3;
        if (rest > 0) {
            Ledger.Entry entry = ledger.of(
                    player.rest, player.thread, player.rest == Cause.FLUSH ? 0 : contexts.siteOf(player.context));
            entry.book(rest, player.losingThreads, player.thread, player.begin, player.end);
            player.inCalls += rest;
            if (rest > player.slowestCall) {
                player.slowestCall = rest;
                player.past = entry == player.past.slowestCall() ? player.past : player.past.withSlowestCall(entry);
            }
        }
    }

    private void bookWait(Player waiter) {
        CallEntry late = waiter.holder;
        lateNow = late.spent(focus);
        Spent own = waiter.spentUntil(waiter.begin);
        waits = waiter.past.waits();
        isInChain = false;
        if (waiter.heldAs == Cause.WINDOW_LOCK) {
            Ledger.Entry entry = ledger.of(Cause.WINDOW_LOCK, waiter.thread, contexts.siteOf(waiter.context));
            entry.book(wait, waiter.losingThreads, waiter.thread, waiter.begin, waiter.end);
            remember(waiter, entry, wait);
        } else {
            findLastStep(waiter, late);
            divide(waiter, own, late);
            bookShares(waiter, late);
        }
        waiter.past = waiter.past.withWaits(waits);
        if (!waiter.meets) {
            if (pairs.size() == MOST_PAIRS) {
                pairs.clear();
            }
            Spent now = waiter.spentUntil(waiter.heldUntil);
            pairs.put(
                    pairOf(waiter, late),
                    waiter.thread < late.thread()
                            ? new InStep(now, lateNow, waiter.meetings())
                            : new InStep(lateNow, now, waiter.meetings()));
        }
    }

    private static long pairOf(Player waiter, CallEntry late) {
        return (long) Math.min(waiter.thread, late.thread()) << Integer.SIZE | Math.max(waiter.thread, late.thread());
    }

    private void findLastStep(Player waiter, CallEntry late) {
        ownBefore = null;
        for (Past.Sync own = waiter.past.syncs(); own != null && ownBefore == null; own = own.earlier()) {
            for (Past.Sync other = late.past().syncs(); other != null; other = other.earlier()) {
                if (own.group() == other.group() && own.number() == other.number()) {
                    ownBefore = own.spent();
                    lateBefore = other.spent();
                }
            }
        }
        if (ownBefore == null) {
            ownBefore = waiter.past.start().spent();
            lateBefore = late.past().start().spent();
        }
        InStep pair = pairs.get(pairOf(waiter, late));
        if (pair != null && pair.meetings == waiter.meetings()) {
            boolean isLower = waiter.thread < late.thread();
            Spent own = isLower ? pair.ofLower : pair.ofHigher;
            Spent other = isLower ? pair.ofHigher : pair.ofLower;
            if (own.all() >= ownBefore.all() && other.all() <= lateNow.all()) {
                ownBefore = own;
                lateBefore = other;
            }
        }
    }

    private void divide(Player waiter, Spent own, CallEntry late) {
        long ownWork = own.work() - ownBefore.work();
        long lateWork = lateNow.work() - lateBefore.work();
        Past.Wait last = late.past().waits();
        long from = waiter.begin - waiter.offset;
        long to = waiter.heldUntil - waiter.offset;
        long together = last == null ? 0 : Math.min(to, last.to()) - Math.max(from, last.from());
        long afterWait = last == null ? 0 : to - last.to();
        boolean isStage = afterWait >= (to - from) / 8 && 2 * (lateWork - ownWork) >= afterWait;
        isInChain = waiter.heldAs == Cause.LATE_SENDER
                && together > 0
                && last.isForSender()
                && together >= (to - from) / 4
                && (isStage || last.isInChain() || last.cause().key.culprit() == waiter.thread);
        if (isInChain) {
            Arrays.fill(shares, 0);
            shares[WORK] = Math.min(wait, Math.max(0, afterWait));
            shares[WAITED] = wait - shares[WORK];
            return;
        }
        shares[WORK] = lateWork - ownWork;
        shares[IO] = lateNow.io() - lateBefore.io() - (own.io() - ownBefore.io());
        shares[FLUSH] = lateNow.flush() - lateBefore.flush() - (own.flush() - ownBefore.flush());
        shares[IN_CALLS] = late.past().slowestCall() == null
                ? 0
                : lateNow.inCalls() - lateBefore.inCalls() - (own.inCalls() - ownBefore.inCalls());
        shares[WAITED] =
                last == null ? 0 : lateNow.waited() - lateBefore.waited() - (own.waited() - ownBefore.waited());
        Excess.share(wait, shares, shares.length);
    }

    private void bookShares(Player waiter, CallEntry late) {
        if (shares[WAITED] > 0) {
            passToEarlierWaits(waiter, late.past().waits());
        }
        if (shares[IO] > 0) {
            passOn(waiter, ledger.of(Cause.IO, late.thread(), late.between().ioSite()), shares[IO]);
        }
        if (shares[FLUSH] > 0) {
            passOn(waiter, ledger.of(Cause.FLUSH, late.thread(), 0), shares[FLUSH]);
        }
        if (shares[IN_CALLS] > 0) {
            passOn(waiter, late.past().slowestCall(), shares[IN_CALLS]);
        }
        if (shares[WORK] > 0) {
            bookWork(waiter, late, shares[WORK]);
        }
    }

    private void bookWork(Player waiter, CallEntry late, long time) {
        Ledger.Entry entry = ledger.of(
                waiter.heldAs,
                late.thread(),
                contexts.siteOf(late.context()),
                late.between().workSite());
        Delays delays = late.past().start().delays();
        long known = isInChain ? 0 : Math.min(time, delays.since(lateBefore.all()));

        Ledger.Entry first = known > 0 ? delays.longest : entry;
        if (known > 0) {
            passOn(waiter, first, known);
        }
        if (time > known) {
            passOn(waiter, entry, time - known);
            delays.add(lateNow.all(), time - known, entry);
        }
        if (time > known || first == entry) {
            entry.example.offer(
                    first == entry ? time : time - known,
                    late.thread(),
                    late.time(),
                    late.end(),
                    waiter.begin,
                    waiter.thread,
                    contexts.siteOf(waiter.context));
        }
    }

    private void passToEarlierWaits(Player waiter, Past.Wait latest) {
        int count = 0;
        for (Past.Wait earlier = latest;
                earlier != null && (count == 0 || earlier.waitedAfter() > lateBefore.waited());
                earlier = earlier.earlier()) {
            int index = 0;
            while (index < count && causesOfWaits[index] != earlier.cause()) {
                index++;
            }
            sharesOfWaits[index] = (index == count ? 0 : sharesOfWaits[index]) + earlier.time();
            causesOfWaits[index] = earlier.cause();
            count = Math.max(count, index + 1);
        }
        Excess.share(shares[WAITED], sharesOfWaits, count);
        for (int i = 0; i < count; i++) {
            if (sharesOfWaits[i] > 0) {
                passOn(waiter, causesOfWaits[i], sharesOfWaits[i]);
            }
        }
    }

    private void passOn(Player waiter, Ledger.Entry entry, long time) {
        entry.time.add(time, waiter.losingThreads);
        if (isInChain) {
            entry.inChain.add(time, waiter.losingThreads);
        }
        remember(waiter, entry, time);
    }

    private void remember(Player waiter, Ledger.Entry entry, long time) {
        Past.Wait earlier = waits == null ? null : waits.thinned();
        waits = new Past.Wait(
                entry,
                time,
                waiter.past.waited() + wait,
                waiter.begin - waiter.offset,
                waiter.heldUntil - waiter.offset,
                waiter.heldAs == Cause.LATE_SENDER,
                isInChain,
                earlier,
                earlier == null ? 1 : earlier.length() + 1);
    }
}
