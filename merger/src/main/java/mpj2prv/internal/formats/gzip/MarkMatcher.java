package mpj2prv.internal.formats.gzip;

import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;
import mpj2prv.internal.runtime.bytes.Unchecked;
import org.apache.commons.lang3.Validate;

/**
 * Finds deflate's matches without a search, from the marks that the writer of a text leaves. A mark says that a field begins at some place, to
 * which <em>family</em> it belongs, and what value it has. The text there is compared with one earlier place: the last of the same family and
 * value or, if there is none, the last of the same family. So a time matches the same time in full, or the latest time in its leading digits.
 *
 * <p>Only bytes that are equal make a match. A poor mark therefore costs room, but can never damage the text.
 */
public final class MarkMatcher {
    public static final int FAMILIES = 1 << 13;

    /** How many marks it takes between two scans. */
    private static final int MOST_MARKS = 1 << 13;

    /** How far it reads beyond the text. */
    static final int SLACK = 64;

    // A mark is a value, above a family, above a place.
    private static final int PLACE_BITS = Sequence.PLACE_BITS;
    private static final int PLACE_MASK = Sequence.PLACE_MASK;

    private static final int WINDOW_BITS = 15;

    private static final int TABLE_BITS = 11;

    /** Shorter matches would save a few percent of the size, and cost more of the time. */
    private static final int LEAST_MATCH = 6;

    private static final int BYTES_PER_COMPARISON = 32;

    /** With the eight bytes that it may grow backwards, a match stays below deflate's 258. */
    private static final int LONGEST_FORWARDS = 7 * BYTES_PER_COMPARISON;

    /** A family's latest field shares only its first bytes with a new value, so it is of no use once so many are covered. */
    private static final int FAMILY_BYTES = 3;

    private static final long MIX = 0x9E37_79B9_7F4A_7C15L;

    long[] sequences = new long[0];
    int sequenceCount;

    private final long[] marks = new long[MOST_MARKS + 1];
    private final long[] lastOfValue = new long[1 << TABLE_BITS];
    private final int[] lastOfFamily = new int[FAMILIES];
    private int markCount;

    /** All text before this is in a sequence. */
    int covered;

    /** Marks come in the order of their places. Only the value's low 32 bits count. */
    public void mark(long place, long family, long value) {
        marks[markCount++] = value << Integer.SIZE | family << PLACE_BITS | place;
    }

    /** Begins a new text. */
    void clear() {
        Arrays.fill(lastOfValue, 0);
        Arrays.fill(lastOfFamily, 0);
        covered = 0;
        sequenceCount = 0;
    }

    /** Finds the matches at the marks since the last scan. The text so far ends at {@code end}, which must be below 2^19. */
    void scan(byte[] text, int end) {
        Validate.isTrue(end <= PLACE_MASK);
        if (sequences.length < sequenceCount + markCount) {
            sequences = LongArrays.grow(sequences, sequenceCount + markCount);
        }
        long[] all = marks;
        long[] ofValue = lastOfValue;
        int[] ofFamily = lastOfFamily;
        long[] found = sequences;
        int count = sequenceCount;
        int done = covered;
        all[markCount] = end;
        for (int i = 0, last = markCount; i < last; i++) {
            long mark = all[i];
            int at = (int) mark & PLACE_MASK;
            int slot = (int) (((mark >>> PLACE_BITS) * MIX) >>> (Long.SIZE - TABLE_BITS));
            int family = (int) mark >>> PLACE_BITS;
            // Where the family and the value are the same, the difference of two marks is that of their places.
            long sinceValue = mark - ofValue[slot];
            int sinceFamily = at - ofFamily[family];
            ofValue[slot] = mark;
            ofFamily[family] = at;
            boolean isKnown = sinceValue >>> WINDOW_BITS == 0;
            int distance = isKnown ? (int) sinceValue : sinceFamily;
            if (done < (isKnown ? ((int) all[i + 1] & PLACE_MASK) - LEAST_MATCH : at + FAMILY_BYTES)
                    && distance > 0
                    && distance <= Math.min(1 << WINDOW_BITS, at - Long.BYTES)) {
                int from = Math.max(
                        done,
                        at
                                - (Long.numberOfLeadingZeros(
                                                difference(text, at - Long.BYTES, at - distance - Long.BYTES))
                                        >>> 3));
                int to = Math.min(end, at + equalBytes(text, at, at - distance, end));
                if (to - from >= LEAST_MATCH) {
                    found[count++] = Sequence.of(done, from, to - from, distance);
                    done = to;
                }
            }
        }
        sequenceCount = count;
        covered = done;
        markCount = 0;
    }

    private static long difference(byte[] text, long one, long other) {
        return Unchecked.getLong(text, one) ^ Unchecked.getLong(text, other);
    }

    private static int equalBytes(byte[] text, int at, int earlier, int end) {
        int length = equalOf32(text, at, earlier);
        for (int more = length;
                more == BYTES_PER_COMPARISON && length < LONGEST_FORWARDS && at + length < end;
                length += more) {
            more = equalOf32(text, (long) at + length, (long) earlier + length);
        }
        return length;
    }

    /** A loop would be mispredicted at nearly every match. */
    private static int equalOf32(byte[] text, long at, long earlier) {
        int first = Long.numberOfTrailingZeros(difference(text, at, earlier));
        int second = Long.numberOfTrailingZeros(difference(text, at + 8, earlier + 8));
        int third = Long.numberOfTrailingZeros(difference(text, at + 16, earlier + 16));
        int fourth = Long.numberOfTrailingZeros(difference(text, at + 24, earlier + 24));
        return joined(first, joined(second, joined(third, fourth))) >>> 3;
    }

    /** A run of bits goes on into the next word only if it fills this one. */
    private static int joined(int bits, int further) {
        return bits + (further & -(bits >>> 6));
    }
}
