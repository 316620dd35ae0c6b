package mpj2prv.internal.formats.gzip;

import java.util.Arrays;

/** A canonical Huffman code of deflate, with its bits in the order in which they are written. */
final class HuffmanCode {
    private static final int LONGEST = 15;

    private static final int SYMBOL_BITS = 9;

    /** By symbol. One that does not occur has the length 0. */
    final int[] lengths;

    final int[] codes;

    /** At least two symbols must occur. */
    HuffmanCode(int[] counts) {
        lengths = new int[counts.length];
        codes = new int[counts.length];

        long[] sorted = new long[counts.length];
        int used = 0;
        for (int symbol = 0; symbol < counts.length; symbol++) {
            sorted[used] = (long) counts[symbol] << SYMBOL_BITS | symbol;
            used += Integer.signum(counts[symbol]);
        }
        Arrays.sort(sorted, 0, used);
        for (int leastWeight = 1; findLengths(sorted, used, leastWeight) > LONGEST; ) {
            leastWeight *= 4;
        }
        assignCodes();
    }

    /** Joins the two lightest nodes until one is left, and returns the longest length. Joined nodes come in order of weight, so two queues suffice. */
    private int findLengths(long[] sorted, int leaves, int leastWeight) {
        int[] weights = new int[2 * leaves - 1];
        int[] parents = new int[weights.length];
        Arrays.setAll(weights, node -> node < leaves ? Math.max(leastWeight, (int) (sorted[node] >>> SYMBOL_BITS)) : 0);
        for (int made = leaves, leaf = 0, joined = leaves; made < weights.length; made++) {
            for (int children = 0; children < 2; children++) {
                int child = leaf < leaves && (joined == made || weights[leaf] <= weights[joined]) ? leaf++ : joined++;
                weights[made] += weights[child];
                parents[child] = made;
            }
        }
        int[] depths = new int[weights.length];
        int longest = 0;
        for (int node = weights.length - 2; node >= 0; node--) {
            depths[node] = depths[parents[node]] + 1;
            longest = Math.max(longest, depths[node]);
        }
        for (int leaf = 0; leaf < leaves; leaf++) {
            lengths[(int) sorted[leaf] & ((1 << SYMBOL_BITS) - 1)] = depths[leaf];
        }
        return longest;
    }

    private void assignCodes() {
        int code = 0;
        for (int length = 1; length <= LONGEST; length++, code <<= 1) {
            for (int symbol = 0; symbol < lengths.length; symbol++) {
                if (lengths[symbol] == length) {
                    codes[symbol] = Integer.reverse(code++) >>> (Integer.SIZE - length);
                }
            }
        }
    }
}
