package mpj2prv.internal.analysis.iterations;

import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongFunction;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.runtime.threads.Budget;

/**
 * Finds the shortest unit that a thread's calls repeat. It looks for an anchor: a few symbols in a row, between whose
 * occurrences mostly the same calls lie, and much of the time. Each occurrence is then one iteration, even where that
 * has calls that the others lack.
 *
 * <p>A symbol stands for one call at one site, with or without its partner. In {@code I A B C A B C A B X C A B C}, the
 * anchor {@code A} occurs four times, mostly with {@code B C} between, so there are four iterations, and the third has
 * an extra call. The anchor is chosen in a sample of the calls, which assumes that the main loop runs there.
 */
final class CallPattern {
    private static final int LEAST_ITERATIONS = 3;
    private static final int[] ANCHOR_LENGTHS = {1, 2, 4, 8, 16, 32, 64};
    private static final int[] SAMPLE_LENGTHS = {1 << 13, 1 << 18};
    private static final long BASE = 0x9E37_79B9_7F4A_7C15L;

    /** What the candidates of one length take at most, for each symbol of the sample. */
    private static final int BYTES_PER_SYMBOL = 128;

    // What the usual iteration must make up: of the iterations, of their calls, and of the time.
    private static final double LEAST_SHARE_OF_ITERATIONS = 0.55;
    private static final double LEAST_SHARE_OF_CALLS = 0.4;
    private static final double LEAST_SHARE_OF_TIME = 0.2;

    /** A candidate whose iterations are as alike as this comes before more frequent ones, which may be only parts of it. */
    private static final double REGULAR = 0.62;

    /** A short loop that recurs now and then has a few huge iterations, which hold the rest of the program. Past so many times the usual calls, they are not the loop's time. */
    private static final int MOST_PERIODS = 16;

    /** The bounds of the iterations, and how often the usual one makes each call. */
    record Loop(LongList bounds, Map<String, Integer> calls) {
        static final Loop NONE = new Loop(LongList.of(), Map.of());
    }

    /** A row of symbols that may be the anchor. Places are those after its last symbol. */
    private static final class Candidate {
        long hash;
        int length;
        int first;
        int last;
        int count;

        // The calls between two occurrences that are likely to be the commonest, by Boyer and Moore's vote.
        long usual;
        int votes;

        int usualCount;
        int usualLength;
        int usualEnd;

        /** How many calls before the anchor an iteration begins. */
        int before;

        /** The time of all its iterations in the run that are not huge. */
        long timeInRun;

        long usualTime;
    }

    private final CallSequence sequence;
    private final boolean byPartner;
    private final LongArrayList symbols = new LongArrayList();
    private final IntArrayList contexts = new IntArrayList();

    // The hash and the total time of each prefix of the sample, and the powers of the hash's base.
    private final LongArrayList hashes = LongArrayList.of(0);
    private final LongArrayList elapsed = LongArrayList.of(0);
    private final LongArrayList powers = LongArrayList.of(1);

    private CallPattern(CallSequence sequence, boolean byPartner, int sampleLength) {
        this.sequence = sequence;
        this.byPartner = byPartner;
        // From well past the start-up, or from earlier if polls, which make no symbols, would leave nothing there.
        for (long skip = Budget.clamp((sequence.length() - sampleLength) / 2, 0, 8 * sampleLength); ; skip /= 16) {
            sample(skip, sampleLength);
            if (skip == 0 || !symbols.isEmpty()) {
                break;
            }
        }
    }

    private void sample(long skip, int length) {
        long[] seen = {0};
        sequence.read(byPartner, (symbol, context, end, before) -> {
            if (seen[0]++ >= skip) {
                symbols.add(symbol);
                contexts.add(context);
                hashes.add(hashes.topLong() * BASE + HashCommon.murmurHash3(symbol));
                elapsed.add(elapsed.topLong() + before);
                powers.add(powers.topLong() * BASE);
            }
            return symbols.size() < length;
        });
    }

    /** A loop that holds little of the run is none. */
    static Loop find(CallSequence sequence) {
        for (int sampleLength : SAMPLE_LENGTHS) {
            for (boolean byPartner : new boolean[] {true, false}) {
                CallPattern pattern = new CallPattern(sequence, byPartner, sampleLength);
                Optional<Loop> loop = pattern.anchor().map(pattern::loopOf).filter(found -> !found.bounds.isEmpty());
                if (loop.isPresent()) {
                    return loop.get();
                }
            }
            if (sequence.length() <= sampleLength) {
                break;
            }
        }
        return Loop.NONE;
    }

    private Loop loopOf(Candidate anchor) {
        LongList bounds = bounds(anchor);
        long last = bounds.getLong(bounds.size() - 1) - bounds.getLong(bounds.size() - 2);
        return (double) (anchor.timeInRun + last) >= LEAST_SHARE_OF_TIME * (double) sequence.time()
                ? new Loop(bounds, callsOf(anchor))
                : Loop.NONE;
    }

    private Map<String, Integer> callsOf(Candidate anchor) {
        Map<String, Integer> calls = new LinkedHashMap<>();
        for (int place = anchor.usualEnd - anchor.usualLength; place < anchor.usualEnd; place++) {
            int turned = place
                    - anchor.before
                    + (place - anchor.before < anchor.usualEnd - anchor.usualLength ? anchor.usualLength : 0);
            calls.merge(sequence.nameOf(contexts.getInt(turned)), 1, Integer::sum);
        }
        return calls;
    }

    private long hashOf(int from, int to) {
        return hashes.getLong(to) - hashes.getLong(from) * powers.getLong(to - from);
    }

    /** The anchor: of the candidates that fit, the regular one that occurs most often, or else any that does. Of equal ones, the first of the shortest stays. */
    private Optional<Candidate> anchor() {
        RankContext context = sequence.activity.context;
        List<Optional<Candidate>> byLength =
                new ArrayList<>(Collections.nCopies(ANCHOR_LENGTHS.length, Optional.empty()));
        context.workers()
                .forEachWithin(
                        context.budget().workingBytes() / 2 / BYTES_PER_SYMBOL / (symbols.size() + 1),
                        ANCHOR_LENGTHS.length,
                        (worker, index) -> byLength.set(index, bestOf(candidates(ANCHOR_LENGTHS[index]))));
        return bestOf(byLength.stream().flatMap(Optional::stream).toList());
    }

    private Optional<Candidate> bestOf(Collection<Candidate> candidates) {
        Candidate best = null;
        for (Candidate candidate : candidates) {
            if (fits(candidate)
                    && (best == null
                            || (isRegular(candidate) == isRegular(best)
                                    ? candidate.count > best.count
                                    : isRegular(candidate)))) {
                best = candidate;
            }
        }
        return Optional.ofNullable(best);
    }

    private Collection<Candidate> candidates(int length) {
        Long2ObjectLinkedOpenHashMap<Candidate> byHash = new Long2ObjectLinkedOpenHashMap<>();
        Candidate[] at = new Candidate[symbols.size() + 1];
        for (int place = length; place < at.length; place++) {
            long hash = hashOf(place - length, place);
            Candidate candidate = byHash.computeIfAbsent(hash, (LongFunction<Candidate>) unused -> new Candidate());
            at[place] = candidate;
            if (candidate.count++ == 0) {
                candidate.hash = hash;
                candidate.length = length;
                candidate.first = place;
            } else {
                long between = hashOf(candidate.last, place);
                candidate.usual = candidate.votes == 0 ? between : candidate.usual;
                candidate.votes += candidate.usual == between ? 1 : -1;
            }
            candidate.last = place;
        }
        for (int place = length; place < at.length; place++) {
            Candidate candidate = at[place];
            if (place > candidate.first && hashOf(candidate.last, place) == candidate.usual) {
                candidate.usualCount++;
                candidate.usualLength = place - candidate.last;
                candidate.usualEnd = place;
                candidate.usualTime += elapsed.getLong(place) - elapsed.getLong(candidate.last);
            }
            candidate.last = place;
        }
        return byHash.values();
    }

    private static boolean isRegular(Candidate candidate) {
        return candidate.usualCount >= REGULAR * (candidate.count - 1);
    }

    private boolean fits(Candidate candidate) {
        return candidate.count >= LEAST_ITERATIONS
                && candidate.usualCount >= LEAST_SHARE_OF_ITERATIONS * (candidate.count - 1)
                && (long) candidate.usualCount * candidate.usualLength
                        >= LEAST_SHARE_OF_CALLS * (candidate.last - candidate.first)
                && candidate.usualTime >= LEAST_SHARE_OF_TIME * elapsed.topLong();
    }

    /**
     * The anchor may lie in the middle of an iteration. This counts how many calls before its first occurrence match
     * the usual iteration, and starts each iteration that many calls before its anchor.
     */
    private LongList bounds(Candidate anchor) {
        int period = anchor.usualLength;
        int kept = HashCommon.nextPowerOfTwo(period + anchor.length + 1);
        long[] recent = new long[kept];
        long[] ends = new long[kept];
        LongList bounds = new LongArrayList();
        long power = powers.getLong(anchor.length);
        sequence.read(byPartner, new CallSequence.Visitor() {
            private long place;
            private long hash;

            private long lastOfIteration = -1;
            private long lastEnd;
            private long lastPlace;

            @Override
            public boolean symbol(long symbol, int context, long end, long unused) {
                long leaving =
                        place < anchor.length ? 0 : HashCommon.murmurHash3(recent[slot(place - anchor.length + 1)]);
                hash = hash * BASE + HashCommon.murmurHash3(symbol) - leaving * power;
                recent[slot(++place)] = symbol;
                ends[slot(place)] = end;
                if (hash == anchor.hash) {
                    begin();
                }
                if (place <= lastOfIteration) {
                    bounds.set(bounds.size() - 1, Math.max(end, lastEnd));
                }
                return true;
            }

            private void begin() {
                while (bounds.isEmpty()
                        && anchor.before < Math.min(period, place)
                        && recent[slot(place - anchor.before)]
                                == symbols.getLong(anchor.usualEnd - 1 - anchor.before)) {
                    anchor.before++;
                }
                long begin = Math.max(lastEnd, ends[slot(place - anchor.before)]);
                anchor.timeInRun +=
                        bounds.isEmpty() || place - lastPlace > (long) MOST_PERIODS * period ? 0 : begin - lastEnd;
                lastPlace = place;
                lastEnd = begin;
                // The last entry is the end of the iteration so far, which the next one's begin replaces.
                bounds.size(Math.max(0, bounds.size() - 1));
                bounds.add(lastEnd);
                bounds.add(lastEnd);
                lastOfIteration = place - anchor.before + period;
            }

            private int slot(long number) {
                return (int) number & (kept - 1);
            }
        });
        return bounds;
    }
}
