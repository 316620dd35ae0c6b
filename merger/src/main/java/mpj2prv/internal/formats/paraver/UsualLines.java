package mpj2prv.internal.formats.paraver;

import mpj2prv.internal.runtime.bytes.Bytes;
import mpj2prv.internal.runtime.bytes.Unchecked;
import mpj2prv.internal.trace.Cells;
import mpj2prv.internal.trace.Records;

/**
 * The quick way through one text. It takes the lines that nearly all traces consist of: plain numbers of up to 15
 * digits, at places that the {@link RecordParser} has met before. It keeps nothing of any other line, and leaves that to
 * the parser, which alone says what is wrong with one.
 *
 * <p>It reads without bounds checks, which would take a fifth of its time. No text can lead it astray: each field is 16 bytes at
 * most, a line end ends the loop over events, and any other record has fewer fields than {@link #SLACK} has room for.
 */
final class UsualLines {
    /** Spare bytes needed after the text, which must end in a line end. A faulty line is read on for some fields before it is given up. */
    static final int SLACK = 256;

    /** Where a line's place starts, after its kind. */
    static final int PLACE = 2;

    private static final long LARGEST_U32 = 0xFFFF_FFFFL;

    private final byte[] text;
    private final ParsedText out;
    private final KnownPlaces places;
    private final KnownTypes types;
    private final long nanosecondsPerTick;
    private final long latestTick;
    private final boolean joinsLines;

    /** Where the next field begins. */
    private int at;

    /** Not 0 once the line has shown that it is no usual one. */
    private long oddities;

    /* The digits of a recent time before its last eight: how many they are, their mask and bytes, and their ticks. */
    private int highDigits;
    private long highMask;
    private long highBytes;
    private long highTicks;

    /** If it {@code joinsLines}, the events that begin a state go into its record, as {@link Cells#PAIRS} says. */
    UsualLines(
            byte[] text,
            ParsedText out,
            KnownPlaces places,
            KnownTypes types,
            long nanosecondsPerTick,
            boolean joinsLines) {
        this.joinsLines = joinsLines;
        this.text = text;
        this.out = out;
        this.places = places;
        this.types = types;
        this.nanosecondsPerTick = nanosecondsPerTick;
        latestTick = Records.MAX_TIME / nanosecondsPerTick;
    }

    /** Takes the line that begins there, and perhaps the next. Returns where it has got to, which is {@code start} for an unusual line. */
    int parse(int start, int endOfText) {
        int kind = text[start] - '0';
        at = start + PLACE;
        int place = place();
        if (place == KnownPlaces.UNKNOWN || text[start + 1] != ':') {
            return start;
        }
        oddities = 0;
        long cpu = places.cpu(place);
        int thread = places.thread(place);
        long time = time();
        if (kind != Records.STATE) {
            boolean isKept = kind == Records.EVENTS
                    ? takeEvents(cpu, thread, time)
                    : kind == Records.MESSAGE && takeMessage(cpu, thread, time);
            return isKept ? at : start;
        }
        int sharedBytes = at - start;
        int record = out.filled;
        if (!takeState(cpu, thread, time)) {
            return start;
        }
        int next = at;
        at += sharedBytes;
        return joinsLines && at < endOfText && areEventsOfState(next, start, sharedBytes) && joinEvents(record)
                ? at
                : next;
    }

    /** A state is mostly followed by the events that begin it, at the same place and time. */
    private boolean areEventsOfState(int line, int state, int sharedBytes) {
        long difference =
                Unchecked.getLong(text, line) ^ Unchecked.getLong(text, state) ^ Records.STATE ^ Records.EVENTS;
        for (int word = sharedBytes - Long.BYTES; word > 0; word -= Long.BYTES) {
            difference |= Unchecked.getLong(text, line + word) ^ Unchecked.getLong(text, state + word);
        }
        return difference == 0;
    }

    private boolean takeState(long cpu, int thread, long time) {
        long end = time();
        long state = number('\n');
        if (oddities != 0 || state > LARGEST_U32) {
            return false;
        }
        out.cells[out.filled + Cells.END] = end;
        out.cells[out.filled + Cells.STATE_NUMBER] = state;
        out.coverage.add(time, Math.max(time, end), true);
        keep(Records.STATE, cpu, thread, time, Cells.STATE_NUMBER);
        return true;
    }

    private boolean joinEvents(int state) {
        int end = putEvents(out.filled);
        if (oddities != 0) {
            return false;
        }
        out.lines++;
        out.cells[state] += end - out.filled;
        out.filled = end;
        return true;
    }

    /** The first event is kept even if it is not wanted, so that the line still shows how far the trace reaches. */
    private boolean takeEvents(long cpu, int thread, long time) {
        int first = out.filled + Cells.PAIRS;
        int end = putEvents(types.find(Unchecked.getLong(text, at)) == KnownTypes.UNWANTED ? putEvent(first) : first);
        if (oddities != 0) {
            return false;
        }
        out.coverage.add(time, time, out.cells[first + 1] != 0);
        keep(Records.EVENTS, cpu, thread, time, end - out.filled - 1);
        return true;
    }

    /** Takes the rest of the line. Returns the cell after its pairs, as the two methods below do. */
    private int putEvents(int firstCell) {
        int first = at;
        int cell = firstCell;
        while (hasNextField()) {
            cell = putKnownEvents(cell);
            cell = hasNextField() ? putEvent(cell) : cell;
        }
        oddities |= (Unchecked.getByte(text, at - 1L) ^ '\n') | signOf(LineRanges.MOST_LINE_BYTES / 2L - (at - first));
        return cell;
    }

    private boolean hasNextField() {
        return Unchecked.getByte(text, at - 1L) == ':' && oddities == 0;
    }

    /** Stops before the first event whose type is not among the {@link KnownTypes}. */
    private int putKnownEvents(int firstCell) {
        byte[] in = text;
        long[] cells = out.cells;
        long next = at;
        int cell = firstCell;
        do {
            long type = types.find(Unchecked.getLong(in, next));
            long value = next + Long.BYTES + 1;
            int digits = DigitWords.countDigits(in, value);
            if (type == KnownTypes.UNKNOWN || digits == 0 || Unchecked.getByte(in, value - 1) != ':') {
                break;
            }
            if (type != KnownTypes.UNWANTED) {
                cells[cell + 1] = DigitWords.number(in, value, digits);
                cells[cell] = type;
                cell += 2;
            }
            next = value + digits + 1;
        } while (Unchecked.getByte(in, next - 1) == ':');
        at = (int) next;
        return cell;
    }

    /** Takes one event of any type. */
    private int putEvent(int cell) {
        int start = at;
        long type = number(':');
        oddities |= type >>> Integer.SIZE;
        if (oddities == 0 && at == start + Long.BYTES + 1) {
            types.remember(Unchecked.getLong(text, start), type);
        }
        int digits = DigitWords.countDigits(text, at);
        out.cells[cell] = type;
        out.cells[cell + 1] = DigitWords.number(text, at, digits);
        oddities |= signOf(digits - 1L);
        at += digits + 1;
        return cell + 2;
    }

    private boolean takeMessage(long cpu, int thread, long time) {
        long left = time();
        int receiver = place();
        if (receiver == KnownPlaces.UNKNOWN) {
            return false;
        }
        long posted = time();
        long received = time();
        long[] cells = out.cells;
        int record = out.filled;
        cells[record + Cells.END] = left;
        cells[record + Cells.RECEIVER_CPU] = places.cpu(receiver);
        cells[record + Cells.RECEIVER] = places.thread(receiver);
        cells[record + Cells.LOGICAL_RECEIVE] = posted;
        cells[record + Cells.PHYSICAL_RECEIVE] = received;
        cells[record + Cells.SIZE] = number(':');
        cells[record + Cells.TAG] = number('\n');
        if (oddities != 0) {
            return false;
        }
        out.coverage.add(time, Math.max(Math.max(time, left), Math.max(posted, received)), true);
        keep(Records.MESSAGE, cpu, thread, time, Cells.TAG);
        return true;
    }

    private void keep(int kind, long cpu, int thread, long time, int cellCount) {
        long[] cells = out.cells;
        int record = out.filled;
        cells[record + Cells.THREAD_AND_KIND] = Cells.threadAndKind(thread, kind);
        cells[record + Cells.CPU] = cpu;
        cells[record + Cells.TIME] = time;
        out.lines++;
        out.keep(thread, cellCount);
    }

    /** Returns an entry of the known places, or {@link KnownPlaces#UNKNOWN}. */
    private int place() {
        int start = at;
        int length = KnownPlaces.length(text, start);
        at = start + length;
        return places.find(text, start, length);
    }

    /** Neighbouring times mostly differ in their last eight digits alone, so only those need converting. */
    private long time() {
        long start = at;
        long low = Unchecked.getLong(text, start + highDigits);
        long ticks;
        if ((Unchecked.getLong(text, start) & highMask) == highBytes
                && DigitWords.areEightDigits(low)
                && Unchecked.getByte(text, start + highDigits + Long.BYTES) == ':') {
            at += highDigits + Long.BYTES + 1;
            ticks = highTicks + DigitWords.ofEightDigits(low);
        } else {
            ticks = otherTicks();
        }
        oddities |= signOf(latestTick - ticks);
        return ticks * nanosecondsPerTick;
    }

    /** Converts all digits, and remembers the first ones. */
    private long otherTicks() {
        int start = at;
        long ticks = number(':');
        if (at - 1 - start >= Long.BYTES) {
            highDigits = at - 1 - start - Long.BYTES;
            highMask = Bytes.lowBytes(-1, highDigits);
            highBytes = Unchecked.getLong(text, start) & highMask;
            highTicks = ticks - ticks % DigitWords.NINTH_DIGIT;
        }
        return ticks;
    }

    private long number(char end) {
        int start = at;
        int digits = DigitWords.countDigits(text, start);
        at = start + digits + 1;
        oddities |= (Unchecked.getByte(text, start + digits) ^ end) | signOf(digits - 1L);
        return DigitWords.number(text, start, digits);
    }

    /** 1 for a negative number, and else 0. Unlike a comparison, it needs no branch. */
    private static long signOf(long number) {
        return number >>> (Long.SIZE - 1);
    }
}
