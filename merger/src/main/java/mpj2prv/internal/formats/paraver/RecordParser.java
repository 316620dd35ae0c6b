package mpj2prv.internal.formats.paraver;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import mpj2prv.internal.runtime.bytes.Bytes;
import mpj2prv.internal.runtime.bytes.Packer;
import mpj2prv.internal.trace.Cells;
import mpj2prv.internal.trace.Header;
import mpj2prv.internal.trace.LineFields;
import mpj2prv.internal.trace.Records;

/** Turns whole lines into the cells that {@link Records} shows. One per thread; its buffer is reused. */
final class RecordParser {
    /** Spare bytes needed after the text: for a last line end, and because digits are read eight at a time. */
    private static final int SLACK = 10 * Long.BYTES;

    private static final long[] POWERS_OF_TEN = {1, 10, 100, 1_000, 10_000, 100_000, 1_000_000, 10_000_000};
    /** Where a line's place starts, after its kind. */
    private static final int PLACE = 2;

    private static final int STATE_FIELDS = LineFields.STATE_NUMBER;
    private static final int MESSAGE_FIELDS = LineFields.TAG;

    /** An old form of collective calls, which Paraver skips. */
    private static final int COLLECTIVE = 4;

    private final Header header;
    private final long nanosecondsPerTick;
    private final KnownPlaces places;
    private final KnownTypes types;
    private final long latestTick;

    // Of the text that was parsed last. Lines count from 1 within it.
    long[] cells = new long[0];
    int filled;
    int lines;
    Coverage coverage;
    final IntArrayList faultyLines = new IntArrayList();
    final List<String> causes = new ArrayList<>();

    /** Comments and records of kind 4, in all texts so far. */
    long skipped;

    private int endOfNumbers;

    // Of the line before, if that was a usual state: where its place begins, the length up to its end time, and its
    // record.
    private int stateText;
    private int stateBytes;
    private int stateRecord;

    /** It may leave out the events whose types are not {@code wanted}. */
    RecordParser(FileHeader file, IntPredicate wanted) {
        types = new KnownTypes(wanted);
        header = file.header();
        nanosecondsPerTick = file.nanosecondsPerTick();
        places = new KnownPlaces(header.threads());
        latestTick = Records.MAX_TIME / nanosecondsPerTick;
    }

    /** Parses the whole lines from that byte on. The last need not be ended. */
    void parse(Packer lineText, int from) {
        int length = lineText.size();
        byte[] text = lineText.reserve(SLACK);
        if (length > from && text[length - 1] != '\n') {
            text[length++] = '\n';
        }
        // A field takes two bytes or more, and a record has one cell more than it has fields.
        cells = LongArrays.grow(cells, length / 2 + length / 8 + 2 * MESSAGE_FIELDS, 0);
        faultyLines.clear();
        causes.clear();
        filled = 0;
        lines = 0;
        coverage = new Coverage();
        stateBytes = 0;
        for (int at = from; at < length; ) {
            lines++;
            int record = filled;
            int next = parseUsualLine(text, at);
            next = next > 0 ? next : parseLine(text, at);
            if (next - at > LineRanges.MOST_LINE_BYTES) {
                refuseLongLine(record);
            }
            at = next;
        }
    }

    private void refuseLongLine(int record) {
        filled = record;
        if (!faultyLines.isEmpty() && faultyLines.topInt() == lines) {
            faultyLines.popInt();
            causes.remove(causes.size() - 1);
        }
        reject("the line is longer than the limit of " + LineRanges.MOST_LINE_BYTES + " bytes");
    }

    /** Most lines are plain numbers, with places that are known. Returns 0 for any other line. */
    private int parseUsualLine(byte[] text, int start) {
        int kind = text[start] - '0';
        int sharedBytes = stateBytes;
        stateBytes = 0;
        if (kind < Records.STATE || kind > Records.MESSAGE || text[start + 1] != ':') {
            return 0;
        }
        // A state is mostly followed by the events that begin it, at the same place and time. The coverage has that
        // time already.
        if (kind == Records.EVENTS
                && sharedBytes > 0
                && Arrays.equals(
                        text, stateText, stateText + sharedBytes, text, start + PLACE, start + PLACE + sharedBytes)) {
            cells[filled + Cells.CPU] = cells[stateRecord + Cells.CPU];
            cells[filled + Cells.THREAD_AND_KIND] = Cells.threadAndKind(Cells.threadOf(cells, stateRecord), kind);
            return parseEvents(text, start + PLACE + sharedBytes, cells[stateRecord + Cells.TIME]);
        }
        int placeLength = KnownPlaces.length(text, start + PLACE);
        int place = places.find(text, start + PLACE, placeLength);
        if (place == KnownPlaces.UNKNOWN) {
            return 0;
        }
        cells[filled + Cells.CPU] = places.cpu(place);
        cells[filled + Cells.THREAD_AND_KIND] = Cells.threadAndKind(places.thread(place), kind);
        int first = start + PLACE + placeLength;
        int second = DigitWords.afterNumber(text, first);
        long ticks = DigitWords.number(text, first, second - 1 - first);
        if (second == first + 1 || text[second - 1] != ':' || ticks > latestTick) {
            return 0;
        }
        long time = ticks * nanosecondsPerTick;
        if (kind != Records.EVENTS) {
            return kind == Records.STATE
                    ? parseState(text, start + PLACE, second, time)
                    : parseMessage(text, second, time);
        }
        int record = filled;
        int next = parseEvents(text, second, time);
        if (next > 0) {
            coverage.add(time, time, cells[record + Cells.PAIRS + 1] != 0);
        }
        return next;
    }

    /** The first event is kept even if it is not wanted, so that the line still shows how far the trace reaches. */
    private int parseEvents(byte[] text, int first, long time) {
        long[] out = cells;
        int firstPair = filled + Cells.PAIRS;
        int cell = firstPair;
        int at = first;
        do {
            long type = text[at + Long.BYTES] == ':' ? types.find(Bytes.getLong(text, at)) : KnownTypes.UNKNOWN;
            int value = at + Long.BYTES + 1;
            if (type == KnownTypes.UNKNOWN || (type == KnownTypes.UNWANTED && cell == firstPair)) {
                value = DigitWords.afterNumber(text, at);
                type = DigitWords.number(text, at, value - 1 - at);
                if (value == at + 1 || text[value - 1] != ':' || type > 0xFFFF_FFFFL) {
                    return 0;
                }
                if (value == at + Long.BYTES + 1) {
                    types.remember(Bytes.getLong(text, at), type);
                }
            }
            at = DigitWords.afterNumber(text, value);
            if (at == value + 1) {
                return 0;
            }
            if (type >= 0) {
                out[cell++] = type;
                out[cell++] = DigitWords.number(text, value, at - 1 - value);
            }
        } while (text[at - 1] == ':');
        if (text[at - 1] != '\n') {
            return 0;
        }
        out[filled + Cells.TIME] = time;
        keep(cell - filled - 1);
        return at;
    }

    /** The line's place begins at {@code place}, and its end time at {@code second}. */
    private int parseState(byte[] text, int place, int second, long time) {
        int third = DigitWords.afterNumber(text, second);
        int next = DigitWords.afterNumber(text, third);
        if (text[third - 1] != ':' || text[next - 1] != '\n' || third == second + 1 || next == third + 1) {
            return 0;
        }
        long end = DigitWords.number(text, second, third - 1 - second);
        long state = DigitWords.number(text, third, next - 1 - third);
        if (end > latestTick || state > 0xFFFF_FFFFL) {
            return 0;
        }
        cells[filled + Cells.TIME] = time;
        cells[filled + Cells.END] = end * nanosecondsPerTick;
        cells[filled + Cells.STATE_NUMBER] = state;
        coverage.add(time, Math.max(time, end * nanosecondsPerTick), true);
        stateText = place;
        stateBytes = second - place;
        stateRecord = filled;
        keep(Cells.STATE_NUMBER);
        return next;
    }

    /** The line's physical send begins at {@code second}. */
    private int parseMessage(byte[] text, int second, long time) {
        int third = DigitWords.afterNumber(text, second);
        if (text[third - 1] != ':' || third == second + 1) {
            return 0;
        }
        int placeLength = KnownPlaces.length(text, third);
        int receiver = places.find(text, third, placeLength);
        int next = receiver == KnownPlaces.UNKNOWN
                ? 0
                : parseNumbers(text, third + placeLength, filled + Cells.LOGICAL_RECEIVE);
        if (next == 0 || endOfNumbers != filled + Cells.TAG + 1) {
            return 0;
        }
        long left = DigitWords.number(text, second, third - 1 - second);
        long latest =
                Math.max(left, Math.max(cells[filled + Cells.LOGICAL_RECEIVE], cells[filled + Cells.PHYSICAL_RECEIVE]));
        if (latest > latestTick) {
            return 0;
        }
        cells[filled + Cells.TIME] = time;
        cells[filled + Cells.END] = left * nanosecondsPerTick;
        cells[filled + Cells.RECEIVER_CPU] = places.cpu(receiver);
        cells[filled + Cells.RECEIVER] = places.thread(receiver);
        cells[filled + Cells.LOGICAL_RECEIVE] *= nanosecondsPerTick;
        cells[filled + Cells.PHYSICAL_RECEIVE] *= nanosecondsPerTick;
        coverage.add(time, Math.max(time, latest * nanosecondsPerTick), true);
        keep(Cells.TAG);
        return next;
    }

    /** Returns where the next line starts. */
    private int parseLine(byte[] text, int start) {
        int record = filled;
        int next = parseNumbers(text, start, record + LineFields.KIND);
        if (next == 0) {
            return parseUnusualLine(text, start);
        }
        accept(endOfNumbers - record - LineFields.KIND, false);
        if (filled > record && text[start + 1] == ':') {
            places.remember(text, start + PLACE, cells[record + Cells.CPU], Cells.threadOf(cells, record));
        }
        return next;
    }

    /**
     * Takes the rest of a line, if that is plain numbers of up to 15 digits, without a branch per digit. Returns where
     * the next line starts, or else 0.
     */
    private int parseNumbers(byte[] text, int start, int firstCell) {
        long[] out = cells;
        int cell = firstCell;
        int at = start;
        byte after;
        do {
            long word = Bytes.getLong(text, at) ^ DigitWords.ZEROS;
            int digits = DigitWords.leadingDigits(word);
            if (digits == 0) {
                return 0;
            }
            long value = DigitWords.decimal(word, digits);
            at += digits;
            if (digits == Long.BYTES) {
                word = Bytes.getLong(text, at) ^ DigitWords.ZEROS;
                digits = DigitWords.leadingDigits(word) & 7;
                value = digits == 0 ? value : value * POWERS_OF_TEN[digits] + DigitWords.decimal(word, digits);
                at += digits;
            }
            out[cell++] = value;
            after = text[at++];
        } while (after == ':');
        endOfNumbers = cell;
        return after == '\n' || (after == '\r' && text[at++] == '\n') ? at : 0;
    }

    /** Comments, blanks, signs, long numbers and faults. */
    private int parseUnusualLine(byte[] text, int start) {
        int next = start;
        while (text[next] != '\n') {
            next++;
        }
        int from = start;
        int to = next++;
        while (from < to && isBlank(text[from])) {
            from++;
        }
        while (from < to && isBlank(text[to - 1])) {
            to--;
        }
        if (from == to || text[from] == '#') {
            skipped += from < to ? 1 : 0;
            return next;
        }
        boolean odd = text[to - 1] == ':';
        to -= odd ? 1 : 0;
        // An empty field takes a cell for one byte, and the lines after this one still need their room.
        cells = LongArrays.grow(cells, filled + (to - from) + 2 + (text.length - next));
        int fields = 0;
        for (int end = from; from <= to; from = ++end) {
            while (end < to && text[end] != ':') {
                end++;
            }
            odd |= end == from;
            if (!parseNumber(text, from, end, filled + LineFields.KIND + fields++) && (end > from || fields == 1)) {
                reject(fields == 1 ? "not a record" : "field " + fields + " is not a number of 64 bits");
                return next;
            }
            if (fields == 1 && cells[filled + LineFields.KIND] == COLLECTIVE) {
                skipped++;
                return next;
            }
        }
        accept(fields, odd);
        return next;
    }

    private static boolean isBlank(byte character) {
        return character == ' ' || character == '\t' || character == '\r';
    }

    private boolean parseNumber(byte[] text, int from, int to, int cell) {
        boolean negative = from < to && text[from] == '-';
        int first = negative ? from + 1 : from;
        long value = 0;
        for (int at = first; at < to; at++) {
            int digit = text[at] - '0';
            // The largest unsigned number ends in 5.
            long most = (-1L >>> 1) / 5 - (digit > 5 ? 1 : 0);
            if (digit < 0 || digit > 9 || value < 0 || value > most) {
                return false;
            }
            value = 10 * value + digit;
        }
        cells[cell] = negative ? -value : value;
        return first < to && !(negative && cells[cell] > 0);
    }

    private void accept(int fields, boolean odd) {
        long kind = cells[filled + LineFields.KIND];
        if (kind == COLLECTIVE || (kind == Records.EVENTS && fields == LineFields.TIME)) {
            skipped += kind == COLLECTIVE ? 1 : 0;
            return;
        }
        boolean valid;
        if (kind == Records.EVENTS) {
            valid = (fields >= STATE_FIELDS && fields % 2 == 0)
                    ? resolve(LineFields.THREAD) && scale(LineFields.TIME) && areInts(LineFields.PAIRS, fields)
                    : reject("an event record needs 6 fields and pairs of type and value, but has " + fields);
        } else if (kind == Records.STATE) {
            valid = has(fields, STATE_FIELDS)
                    && resolve(LineFields.THREAD)
                    && scale(LineFields.TIME)
                    && (cells[filled + LineFields.END] == Cells.OPEN_END || scale(LineFields.END))
                    && areInts(LineFields.STATE_NUMBER, STATE_FIELDS);
        } else if (kind == Records.MESSAGE) {
            valid = has(fields, MESSAGE_FIELDS)
                    && resolve(LineFields.THREAD)
                    && resolve(LineFields.RECEIVER)
                    && scale(LineFields.TIME)
                    && scale(LineFields.END)
                    && scale(LineFields.LOGICAL_RECEIVE)
                    && scale(LineFields.PHYSICAL_RECEIVE);
        } else {
            valid = reject("unknown kind of record " + kind);
        }
        if (valid) {
            int record = filled;
            int used = kind == Records.EVENTS ? fields : kind == Records.STATE ? STATE_FIELDS : MESSAGE_FIELDS;
            keep(LineFields.toCells(cells, record, used));
            cells[record] |= odd || used < fields ? Cells.ODD_FIELDS : 0;
            Records kept = new Records(cells, record, filled, 0);
            kept.next();
            coverage.add(kept.time(), kept.latestTime(), kind != Records.EVENTS || kept.value(0) != 0);
            coverage.hasOpenState |= kind == Records.STATE && kept.end() == Cells.OPEN_END;
        }
    }

    private boolean has(int fields, int expected) {
        return fields >= expected || reject("the record has " + fields + " fields instead of " + expected);
    }

    /** Replaces a thread's number by its index. */
    private boolean resolve(int field) {
        int cell = filled + field;
        int thread = header.thread(cells[cell - 2], cells[cell - 1], cells[cell]);
        if (thread < 0) {
            return reject("the header has no thread " + cells[cell - 2] + "." + cells[cell - 1] + "." + cells[cell]);
        }
        cells[cell] = thread;
        return true;
    }

    private boolean scale(int field) {
        long ticks = cells[filled + field];
        cells[filled + field] = ticks * nanosecondsPerTick;
        return (ticks >= 0 && ticks <= latestTick) || reject("the time " + ticks + " is out of range");
    }

    /** Every second field from {@code first}. Writers differ on the sign of these, so both are taken. */
    private boolean areInts(int first, int fields) {
        for (int cell = filled + first; cell <= filled + fields; cell += 2) {
            if (cells[cell] < Integer.MIN_VALUE || cells[cell] > 0xFFFF_FFFFL) {
                return reject("the state or event type " + cells[cell] + " does not fit in 32 bits");
            }
        }
        return true;
    }

    private boolean reject(String cause) {
        faultyLines.add(lines);
        causes.add(cause);
        return false;
    }

    private void keep(int cellCount) {
        cells[filled] = ((long) lines << Integer.SIZE) | cellCount;
        filled += 1 + cellCount;
    }
}
