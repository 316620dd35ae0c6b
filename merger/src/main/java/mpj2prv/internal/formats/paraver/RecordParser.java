package mpj2prv.internal.formats.paraver;

import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.function.IntPredicate;
import mpj2prv.internal.runtime.bytes.Packer;
import mpj2prv.internal.trace.Cells;
import mpj2prv.internal.trace.Header;
import mpj2prv.internal.trace.LineFields;
import mpj2prv.internal.trace.Records;

/**
 * Turns whole lines into the cells that {@link Records} shows. It tries {@link UsualLines} first, and itself takes every
 * form that a line may have, and names the faults. Each worker has its own.
 */
final class RecordParser {
    private static final int STATE_FIELDS = LineFields.STATE_NUMBER;
    private static final int MESSAGE_FIELDS = LineFields.TAG;

    /** The shortest record is a line such as {@code 1::1:1:1:::1}, in which empty fields count as 0. */
    private static final int LEAST_RECORD_BYTES = 12;

    /** An old form of collective calls, which Paraver skips. */
    private static final int COLLECTIVE = 4;

    private final Header header;
    private final long nanosecondsPerTick;
    private final KnownPlaces places;
    private final KnownTypes types;
    private final long latestTick;
    private final boolean joinsLines;

    /** Comments and records of kind 4, in all texts so far. */
    long skipped;

    private long[] cells = {};
    private long[] streaks = {};
    private ParsedText out;

    /** Where the record of the line that is being parsed begins. */
    private int record;

    /** A parser that gives each line a record of its own, with all its events. */
    static RecordParser ofLines(FileHeader file) {
        return new RecordParser(file, type -> true, false);
    }

    /** A parser for a {@link TraceBuilder}. It may leave out the events whose types are not {@code wanted}, and join events to their state. */
    static RecordParser forStoring(FileHeader file, IntPredicate wanted) {
        return new RecordParser(file, wanted, true);
    }

    private RecordParser(FileHeader file, IntPredicate wanted, boolean joinsLines) {
        this.joinsLines = joinsLines;
        types = new KnownTypes(wanted);
        header = file.header();
        nanosecondsPerTick = file.nanosecondsPerTick();
        places = new KnownPlaces(header.threads());
        latestTick = Records.MAX_TIME / nanosecondsPerTick;
    }

    /**
     * Parses the whole lines from that byte on. The last need not be ended.
     *
     * <p>What changes with every line is in objects made for this text. The collector moves older ones next to
     * those of other workers, and the cores would then take their cache lines from each other.
     */
    ParsedText parse(Packer lineText, int from) {
        int length = lineText.size();
        byte[] text = lineText.reserve(1 + UsualLines.SLACK);
        if (length > from && text[length - 1] != '\n') {
            text[length++] = '\n';
        }
        // A field takes two bytes or more, and a record has one cell more than it has fields.
        cells = LongArrays.grow(cells, length / 2 + length / 8 + 2 * MESSAGE_FIELDS, 0);
        streaks = LongArrays.grow(streaks, length / LEAST_RECORD_BYTES + 1, 0);
        ParsedText parsed = new ParsedText(cells, streaks);
        out = parsed;
        UsualLines usual = new UsualLines(text, parsed, places, types, nanosecondsPerTick, joinsLines);
        for (int at = from; at < length; ) {
            int next = usual.parse(at, length);
            at = next > at ? next : parseLine(text, at);
        }
        return parsed;
    }

    /** Returns where the next line starts. */
    private int parseLine(byte[] text, int start) {
        out.lines++;
        record = out.filled;
        int cell = record + LineFields.KIND;
        int at = start;
        int digits;
        do {
            digits = DigitWords.countDigits(text, at);
            cells[cell++] = DigitWords.number(text, at, digits);
            at += digits;
        } while (digits > 0 && text[at++] == ':');
        boolean isPlain = digits > 0 && (text[at - 1] == '\n' || (text[at - 1] == '\r' && text[at++] == '\n'));
        if (!isPlain || at - start > LineRanges.MOST_LINE_BYTES) {
            return parseUnusualLine(text, start);
        }
        accept(cell - record - LineFields.KIND, false);
        if (out.filled > record && text[start + 1] == ':') {
            places.remember(text, start + UsualLines.PLACE, cells[record + Cells.CPU], Cells.threadOf(cells, record));
        }
        return at;
    }

    /** Comments, blanks, signs, long numbers and faults. */
    private int parseUnusualLine(byte[] text, int start) {
        int next = start;
        while (text[next] != '\n') {
            next++;
        }
        int from = start;
        int to = next++;
        if (next - start > LineRanges.MOST_LINE_BYTES) {
            reject("the line is longer than the limit of " + LineRanges.MOST_LINE_BYTES + " bytes");
            return next;
        }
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
        cells = LongArrays.grow(cells, record + (to - from) + 2 + (text.length - next));
        out.cells = cells;
        int fields = 0;
        for (int end = from; from <= to; from = ++end) {
            while (end < to && text[end] != ':') {
                end++;
            }
            odd |= end == from;
            if (!parseNumber(text, from, end, record + LineFields.KIND + fields++) && (end > from || fields == 1)) {
                reject(fields == 1 ? "not a record" : "field " + fields + " is not a number of 64 bits");
                return next;
            }
            if (fields == 1 && cells[record + LineFields.KIND] == COLLECTIVE) {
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
        long kind = cells[record + LineFields.KIND];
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
                    && (cells[record + LineFields.END] == Cells.OPEN_END || scale(LineFields.END))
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
            int used = kind == Records.EVENTS ? fields : kind == Records.STATE ? STATE_FIELDS : MESSAGE_FIELDS;
            int cellCount = LineFields.toCells(cells, record, used);
            out.keep(Cells.threadOf(cells, record), cellCount);
            cells[record] |= odd || used < fields ? Cells.ODD_FIELDS : 0;
            Records kept = new Records(cells, record, out.filled, 0);
            kept.next();
            out.coverage.add(kept.time(), kept.latestTime(), kind != Records.EVENTS || kept.value(0) != 0);
            out.coverage.hasOpenState |= kind == Records.STATE && kept.end() == Cells.OPEN_END;
        }
    }

    private boolean has(int fields, int expected) {
        return fields >= expected || reject("the record has " + fields + " fields instead of " + expected);
    }

    /** Replaces a thread's number by its index. */
    private boolean resolve(int field) {
        int cell = record + field;
        int thread = header.thread(cells[cell - 2], cells[cell - 1], cells[cell]);
        if (thread < 0) {
            return reject("the header has no thread " + cells[cell - 2] + "." + cells[cell - 1] + "." + cells[cell]);
        }
        cells[cell] = thread;
        return true;
    }

    private boolean scale(int field) {
        long ticks = cells[record + field];
        cells[record + field] = ticks * nanosecondsPerTick;
        return (ticks >= 0 && ticks <= latestTick) || reject("the time " + ticks + " is out of range");
    }

    /** Every second field from {@code first}. Writers differ on the sign of these, so both are taken. */
    private boolean areInts(int first, int fields) {
        for (int cell = record + first; cell <= record + fields; cell += 2) {
            if (cells[cell] < Integer.MIN_VALUE || cells[cell] > 0xFFFF_FFFFL) {
                return reject("the state or event type " + cells[cell] + " does not fit in 32 bits");
            }
        }
        return true;
    }

    private boolean reject(String cause) {
        out.faultyLines.add(out.lines);
        out.causes.add(cause);
        return false;
    }
}
