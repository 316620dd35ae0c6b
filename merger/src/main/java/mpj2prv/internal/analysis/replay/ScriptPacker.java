package mpj2prv.internal.analysis.replay;

import java.util.Arrays;
import mpj2prv.internal.analysis.account.Cause;
import mpj2prv.internal.analysis.account.Loss;
import mpj2prv.internal.runtime.bytes.Bytes;
import mpj2prv.internal.runtime.store.Chain;
import mpj2prv.internal.runtime.store.PairWriter;
import mpj2prv.internal.trace.Span;

/** Writes one thread's scripts, section by section, in the form that {@link Script} gives. */
final class ScriptPacker {
    /** The site of the longest recent work if it is in a function. */
    int workSite;

    /** The site of the latest long I/O. */
    int ioSite;

    private final IdealClocks clocks;
    private final PairWriter pairs;
    private long begin;
    private long end;
    private long writtenSites;

    // All time so far in I/O and in flushes, within the focus.
    private long io;
    private long flush;

    // How far the ideal clocks have advanced since the latest call: all of them, and each beyond that.
    private long advance;
    private final long[] furtherAdvances;

    private boolean hasExtras;

    ScriptPacker(IdealClocks clocks, PairWriter pairs) {
        this.pairs = pairs;
        this.clocks = clocks;
        furtherAdvances = new long[clocks.count];
    }

    /** What the clocks have gained since the latest call belongs to neither section. */
    void beginSection(Chain chain, int section, Span time) {
        pairs.continueIn(chain, section);
        pairs.add(time.from(), time.to());
        pairs.add(io, flush);
        end = time.from();
        writtenSites = 0;
        advance = 0;
        Arrays.fill(furtherAdvances, 0);
    }

    void finish() {
        pairs.blocks();
    }

    /** Advances the ideal clocks by a stretch between the script's calls, as {@link IdealClocks#advance} does. */
    void pass(Loss loss, long from, long to) {
        if (clocks.advancesAll(loss, from, to)) {
            advance += to - from;
        } else {
            clocks.advance(furtherAdvances, loss, from, to);
            hasExtras = true;
        }
    }

    void addIo(long time) {
        io += time;
        hasExtras = true;
    }

    void addFlush(long time) {
        flush += time;
        hasExtras = true;
    }

    /** {@code rest} is the cause of the call's time after its wait, and so many {@code threads} lose that time. */
    @SuppressWarnings("EnumOrdinal") // The number does not outlive the command.
    void addCall(long from, long to, int context, long detail, Cause rest, int threads) {
        long sites = (long) ioSite << Integer.SIZE | workSite;
        boolean hasDetail = detail != 0 || sites != writtenSites;
        hasExtras |= threads != 1;
        pairs.add(from - end, (to - from) << 1);
        pairs.add(
                advance,
                (long) context << Script.CONTEXT_SHIFT
                        | (hasExtras ? Script.HAS_EXTRAS : 0)
                        | (hasDetail ? Script.HAS_DETAIL : 0)
                        | rest.ordinal());
        if (hasDetail) {
            pairs.add(detail, sites);
            writtenSites = sites;
        }
        begin = from;
        end = to;
        advance = 0;
        if (hasExtras) {
            addExtras(threads);
        }
    }

    private void addExtras(int threads) {
        pairs.add(threads, 0);
        pairs.add(io, flush);
        for (int clock = 0; clock < furtherAdvances.length; clock++) {
            pairs.add(furtherAdvances[clock], 0);
            furtherAdvances[clock] = 0;
        }
        hasExtras = false;
    }

    /** Adds to the latest call. */
    void addLink(long time, long thread, long flags) {
        pairs.add(Bytes.zigzag(time - begin), (thread << Byte.SIZE | flags) << 1 | Script.IS_LINK);
    }
}
