package mpj2prv.internal.analysis.activity;

import it.unimi.dsi.fastutil.HashCommon;
import java.util.Arrays;
import mpj2prv.internal.trace.calls.CallDetails;

/** Finds the site and the frames of a call's stack. A program calls from few places, so each fold remembers the latest answers. */
final class RecentStacks {
    private static final int SLOTS = 1 << 10;

    /** A call's stack as {@link CallSites} keys it. {@code values} are those of {@link CallDetails#stack}. */
    static final class Stack {
        final long[] values;
        final long hash;
        final long site;
        final long[] frames;

        private Stack(long[] values, long hash, long site, long[] frames) {
            this.values = values;
            this.hash = hash;
            this.site = site;
            this.frames = frames;
        }
    }

    private final Vocabulary vocabulary;
    private final Stack none;
    private final Stack[] recent = new Stack[SLOTS];

    RecentStacks(Vocabulary vocabulary) {
        this.vocabulary = vocabulary;
        none = new Stack(new long[0], 0, 0, new long[vocabulary.keptFrames()]);
    }

    Stack of(CallDetails call) {
        if (call.isEmpty()) {
            return none;
        }
        long hash = 0;
        for (long value : call.stack) {
            hash = 1_000_003 * hash + value;
        }
        int slot = (int) HashCommon.mix(hash) & (SLOTS - 1);
        if (recent[slot] == null || !Arrays.equals(recent[slot].values, call.stack)) {
            recent[slot] = find(call, hash);
        }
        return recent[slot];
    }

    private Stack find(CallDetails call, long hash) {
        CallSites sites = vocabulary.sites;
        int first = sites.firstLevel(call);
        long[] frames = new long[vocabulary.keptFrames()];
        for (int level = first; level < frames.length; level++) {
            frames[level - first] = sites.frameOf(call, level);
        }
        return new Stack(call.stack.clone(), hash, sites.keyOf(call, first), frames);
    }
}
