package mpj2prv.internal.formats.gzip;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.Arrays;
import mpj2prv.internal.runtime.bytes.Bytes;
import mpj2prv.internal.runtime.bytes.Packer;
import mpj2prv.internal.runtime.bytes.Unchecked;

/**
 * Writes what a {@link MarkMatcher} found as one block of deflate, with Huffman codes of its own (RFC 1951). The text must consist of the
 * characters of Paraver's records. As these are so few, seven of them always fit into one write, and need no loop that would be mispredicted.
 */
final class BlockEncoder {
    private static final byte[] CHARACTERS = "0123456789:-\n".getBytes(US_ASCII);

    /** These bits of a byte tell the characters apart, and are not 0 in any. */
    private static final long CHARACTER_BITS = 0x1F1F_1F1F_1F1F_1F1FL;

    private static final int PAIR_BITS = (char) CHARACTER_BITS;
    private static final int LONGEST_CHARACTER_CODE = 7;

    private static final int END_OF_BLOCK = 256;
    private static final int MAIN_SYMBOLS = 286;
    private static final int DISTANCE_SYMBOLS = 30;
    private static final int SHORTEST_MATCH = 3;
    private static final int MATCH_LENGTHS = 256;
    private static final int MOST_HEADER_BYTES = 256;
    private static final int MOST_MATCH_BYTES = 6;

    // The codes are fitted to the first sequences of each group.
    private static final int SEQUENCES_PER_GROUP = 1024;
    private static final int SAMPLED_PER_GROUP = 64;

    /** With the seven bits that may be waiting, these fit into a word. */
    private static final int MOST_BITS = 56;

    private static final int FIRST_LENGTH = PAIR_BITS + 1;
    private static final int FIRST_DISTANCE = FIRST_LENGTH + MATCH_LENGTHS;

    /** An int for each pair of characters, each length, and each symbol of a distance. Like every code here, it has its bits above a byte with their number. */
    private final byte[] tables = new byte[Integer.BYTES * (FIRST_DISTANCE + DISTANCE_SYMBOLS)];

    // What has been written: so many bits of the array, of which the last byte's are waiting.
    private byte[] out;
    private long written;
    private long waiting;

    /** Appends the block for a text that has been scanned to its end. */
    void encode(MarkMatcher found, Packer text, Packer result) {
        int[] ofMain = new int[MAIN_SYMBOLS];
        int[] ofDistances = new int[DISTANCE_SYMBOLS];
        Arrays.fill(ofMain, END_OF_BLOCK, MAIN_SYMBOLS, 1);
        Arrays.fill(ofDistances, 1);
        for (int first = 0; first < found.sequenceCount; first += SEQUENCES_PER_GROUP) {
            count(
                    found.sequences,
                    first,
                    Math.min(found.sequenceCount, first + SAMPLED_PER_GROUP),
                    text.array(),
                    ofMain,
                    ofDistances);
        }
        HuffmanCode main = withShortCharacters(ofMain);
        HuffmanCode distances = new HuffmanCode(ofDistances);
        fillTables(main, distances);

        written = (long) Byte.SIZE * result.size();
        makeRoom(result, MOST_HEADER_BYTES);
        waiting = 0;
        putHeader(main, distances);
        for (int first = 0; first < found.sequenceCount; first += SEQUENCES_PER_GROUP) {
            int end = Math.min(found.sequenceCount, first + SEQUENCES_PER_GROUP);
            makeRoom(
                    result,
                    Sequence.matchFrom(found.sequences[end - 1])
                            - Sequence.literalsFrom(found.sequences[first])
                            + MOST_MATCH_BYTES * (end - first));
            putSequences(found.sequences, first, end, text.array());
        }
        makeRoom(result, text.size() - found.covered + MOST_MATCH_BYTES);
        putLiterals(text.array(), found.covered, text.size());
        put(main.codes[END_OF_BLOCK], main.lengths[END_OF_BLOCK]);
        result.resize((int) ((written + Byte.SIZE - 1) / Byte.SIZE));
    }

    /** A literal takes less than a byte. */
    private void makeRoom(Packer result, int bytes) {
        result.resize((int) (written / Byte.SIZE));
        out = result.reserve(bytes + 1);
    }

    private static void count(long[] sequences, int first, int end, byte[] text, int[] ofMain, int[] ofDistances) {
        int weight = SEQUENCES_PER_GROUP / SAMPLED_PER_GROUP;
        for (int i = first; i < end; i++) {
            long sequence = sequences[i];
            for (int at = Sequence.literalsFrom(sequence); at < Sequence.matchFrom(sequence); at++) {
                ofMain[text[at]] += weight;
            }
            ofMain[END_OF_BLOCK + 1 + symbolOf(Sequence.length(sequence) - SHORTEST_MATCH, 2)] += weight;
            ofDistances[symbolOf(Sequence.distanceLessOne(sequence), 1)] += weight;
        }
    }

    /** Rare characters count as more frequent than they are, until all have short codes. */
    private static HuffmanCode withShortCharacters(int[] counts) {
        for (int least = Arrays.stream(counts).sum() / 96 + 1; ; least *= 2) {
            for (byte character : CHARACTERS) {
                counts[character] = Math.max(counts[character], least);
            }
            HuffmanCode code = new HuffmanCode(counts);
            if (Arrays.stream(code.lengths, 0, END_OF_BLOCK).max().orElseThrow() <= LONGEST_CHARACTER_CODE) {
                return code;
            }
        }
    }

    /** A length or a distance is coded like a float: its symbol gives its size and so many bits after its highest, and the others follow as they are. */
    private static int symbolOf(int value, int keptBits) {
        int extra = extraBits(value, keptBits);
        return (extra << keptBits) + (value >>> extra);
    }

    private static int extraBits(int value, int keptBits) {
        return Integer.SIZE - 1 - keptBits - Integer.numberOfLeadingZeros(value | 1 << keptBits);
    }

    private void fillTables(HuffmanCode main, HuffmanCode distances) {
        for (byte first : CHARACTERS) {
            fill(first & PAIR_BITS, main, first, 0, 0);
            for (byte second : CHARACTERS) {
                fill((first | second << Byte.SIZE) & PAIR_BITS, main, first, main.codes[second], main.lengths[second]);
            }
        }
        for (int value = 0; value < MATCH_LENGTHS - SHORTEST_MATCH; value++) {
            int extra = extraBits(value, 2);
            fill(
                    FIRST_LENGTH + value + SHORTEST_MATCH,
                    main,
                    END_OF_BLOCK + 1 + symbolOf(value, 2),
                    value & ((1 << extra) - 1),
                    extra);
        }
        for (int symbol = 0; symbol < DISTANCE_SYMBOLS; symbol++) {
            fill(FIRST_DISTANCE + symbol, distances, symbol, 0, 0);
        }
    }

    /** With the symbol's code, and so many more bits after it. */
    private void fill(int index, HuffmanCode code, int symbol, int more, int moreBits) {
        Bytes.putInt(
                tables,
                Integer.BYTES * index,
                (code.codes[symbol] | more << code.lengths[symbol]) << Byte.SIZE | (code.lengths[symbol] + moreBits));
    }

    /** Each code length takes four bits. Coding their runs would save a few thousandths of a member. */
    private void putHeader(HuffmanCode main, HuffmanCode distances) {
        // The last block, with codes of its own.
        put(0b101, 3);
        put(MAIN_SYMBOLS - END_OF_BLOCK - 1, 5);
        put(DISTANCE_SYMBOLS - 1, 5);
        // The code of the lengths has 19 symbols. The three for runs come first, and are not used.
        put(19 - 4, 4);
        for (int symbol = 0; symbol < 19; symbol++) {
            put(symbol < 3 ? 0 : 4, 3);
        }
        for (int[] lengths : new int[][] {main.lengths, distances.lengths}) {
            for (int length : lengths) {
                put(Integer.reverse(length) >>> (Integer.SIZE - 4), 4);
            }
        }
    }

    /** This loop is half the work of compressing, so it keeps the state of {@link #put} in registers. Most sequences take one write. */
    private void putSequences(long[] sequences, int first, int end, byte[] text) {
        byte[] bytes = out;
        byte[] codes = tables;
        long place = written;
        long bits = waiting;
        for (int i = first; i < end; i++) {
            long sequence = sequences[i];
            int from = Sequence.literalsFrom(sequence);
            int run = Sequence.matchFrom(sequence) - from;
            long literals = codeOfCharacters(codes, text, from, run);
            long match = codeOfMatch(codes, sequence);
            long count = (literals + match) & 0xFF;
            if (run < Long.BYTES && count <= MOST_BITS) {
                long before = place & 7;
                bits |= ((match >>> 8) << literals | literals >>> 8) << before;
                Unchecked.putLong(bytes, place >>> 3, bits);
                bits >>>= (before + count) & -Byte.SIZE;
                place += count;
            } else {
                written = place;
                waiting = bits;
                putLiterals(text, from, from + run);
                put(match >>> 8, match & 0xFF);
                place = written;
                bits = waiting;
            }
        }
        written = place;
        waiting = bits;
    }

    private void putLiterals(byte[] text, int from, int to) {
        for (int at = from; at < to; at += Long.BYTES - 1) {
            long code = codeOfCharacters(tables, text, at, Math.min(to - at, Long.BYTES - 1));
            put(code >>> 8, code & 0xFF);
        }
    }

    /** For up to seven characters. Those beyond become bytes of 0, which have a code of no bits. */
    private static long codeOfCharacters(byte[] codes, byte[] text, int from, int count) {
        long word = Unchecked.getLong(text, from) & CHARACTER_BITS & ~(-1L << (Byte.SIZE * count));
        long first = entry(codes, word & 0xFFFF);
        long second = entry(codes, (word >>> 16) & 0xFFFF);
        long third = entry(codes, (word >>> 32) & 0xFFFF);
        long fourth = entry(codes, word >>> 48);
        // A shift heeds only the lowest bits of its distance, where a code has its length.
        long bits = (((fourth >>> 8) << third | third >>> 8) << second | second >>> 8) << first | first >>> 8;
        return bits << 8 | ((first + second + third + fourth) & 0xFF);
    }

    private static long codeOfMatch(byte[] codes, long sequence) {
        int distance = Sequence.distanceLessOne(sequence);
        int extra = extraBits(distance, 1);
        long ofLength = entry(codes, FIRST_LENGTH + Sequence.length(sequence));
        long ofDistance = entry(codes, FIRST_DISTANCE + symbolOf(distance, 1));
        long bits =
                ((long) (distance & ((1 << extra) - 1)) << ofDistance | ofDistance >>> 8) << ofLength | ofLength >>> 8;
        return bits << 8 | (((ofLength + ofDistance) & 0xFF) + extra);
    }

    private static long entry(byte[] table, long index) {
        return Unchecked.getInt(table, Integer.BYTES * index);
    }

    private void put(long bits, long count) {
        long before = written;
        long all = waiting | bits << (before & 7);
        written = before + count;
        waiting = all >>> (((before & 7) + count) & -Byte.SIZE);
        Unchecked.putLong(out, before >>> 3, all);
    }
}
