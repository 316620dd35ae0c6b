package mpj2prv.internal.analysis.activity;

import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import mpj2prv.internal.trace.Definitions;
import mpj2prv.internal.trace.Labels;
import mpj2prv.internal.trace.Roles;
import mpj2prv.internal.trace.SourceLine;
import mpj2prv.internal.trace.calls.CallDetails;
import mpj2prv.internal.trace.calls.EventUses;

/** The keys and names of call sites. A site is the function and the line at level 1 of a call's stack. Where that is not in the user's own code, as in a library, the site also holds the innermost frame that is, so that the report can say {@code advance (app.c:3, through libsolver.so+0x113f)}. */
public final class CallSites {
    public static final String NO_NAME = "??";

    /** A key with an outer frame is negative, and holds three ids of this many bits. */
    private static final int ID_BITS = 21;

    private static final long ID_MASK = (1L << ID_BITS) - 1;

    /** How mergers label a function whose name they do not know. */
    public static final Pattern UNNAMED = Pattern.compile("\\?\\?|Unresolved|_NOT_Found");

    /** The functions that start a thread other than the first, and those that start any. */
    public static final Pattern STARTS_THREAD = Pattern.compile("start_thread|_*clone3?");

    public static final Pattern STARTS_CODE =
            Pattern.compile("_start|__libc_start\\w*|gomp_thread_start|" + STARTS_THREAD);

    private static final Pattern NO_PROGRAM_FUNCTION = Pattern.compile(UNNAMED + "|" + STARTS_CODE);

    private final Labels labels;
    private final int functionType;
    private final int lineType;
    private final LongSet unnamedFunctions;
    private final LongSet ownLines;
    private final LongSet tracerLines;

    /** How many levels of a call's stack the trace has. */
    final int levels;

    CallSites(Definitions definitions) {
        Roles roles = definitions.roles();
        labels = definitions.labels();
        functionType = roles.callerType(0);
        lineType = roles.callerLineType(0);
        unnamedFunctions = valuesOf(functionType, NO_NAME::equals);
        int level = 1;
        while (level < EventUses.MOST_LEVELS && labels.types().containsKey(roles.callerType(level))) {
            level++;
        }
        levels = level;
        tracerLines = levels == 1 ? LongSet.of() : valuesOf(lineType, SourceLine::isOfTracer);
        ownLines = levels == 1
                ? LongSet.of()
                : valuesOf(
                        lineType + 1,
                        label -> SourceLine.of(label).filter(SourceLine::isOwn).isPresent());
    }

    private LongSet valuesOf(int type, Predicate<String> wanted) {
        LongSet values = new LongOpenHashSet();
        if (labels.types().containsKey(type)) {
            labels.types().get(type).values().forEach((value, label) -> {
                if (wanted.test(label)) {
                    values.add(value);
                }
            });
        }
        return values;
    }

    /** The level of the program's call. The tracer counts one of its own frames as a caller of some calls, such as MPI_Test. */
    int firstLevel(CallDetails call) {
        return !tracerLines.isEmpty() && tracerLines.contains(call.get(CallDetails.LINE, 0)) ? 1 : 0;
    }

    long keyOf(CallDetails call, int first) {

        long line = call.get(CallDetails.LINE + 2 * first, 0);
        for (int level = first + 1; level < levels && !ownLines.contains(line); level++) {
            long outerFunction = call.get(CallDetails.CALLER + 2 * level, 0);
            long outerLine = call.get(CallDetails.LINE + 2 * level, 0);
            if (ownLines.contains(outerLine) && (outerFunction | outerLine | line) >>> ID_BITS == 0) {
                return Long.MIN_VALUE | outerFunction << (2 * ID_BITS) | outerLine << ID_BITS | line;
            }
        }
        return frameOf(call, first);
    }

    /** The key of one level of the call's stack. */
    long frameOf(CallDetails call, int level) {
        return (call.get(CallDetails.CALLER + 2 * level, 0) & Integer.MAX_VALUE) << Integer.SIZE
                | (call.get(CallDetails.LINE + 2 * level, 0) & 0xFFFF_FFFFL);
    }

    /** The function of the frame at that level, unless it has no name or only starts the program or a thread. */
    Optional<String> functionOfFrame(long frame, int level) {
        long id = frame >>> Integer.SIZE;
        return labels.valueLabel(functionType + level, id)
                .map(Labels::fullName)
                .filter(name -> id != 0
                        && !tracerLines.contains(frame & 0xFFFF_FFFFL)
                        && !NO_PROGRAM_FUNCTION.matcher(name).matches());
    }

    boolean isOwn(long frame) {
        return ownLines.contains(frame & 0xFFFF_FFFFL);
    }

    String nameOfFrame(long frame, int level) {
        Optional<String> line = labels.valueLabel(lineType + level, frame & 0xFFFF_FFFFL)
                .filter(unused -> (int) frame != 0)
                .map(CallSites::placeOf);
        return functionOfFrame(frame, level)
                .map(function ->
                        function + line.map(place -> " (" + place + ")").orElse(""))
                .or(() -> line)
                .orElse(NO_NAME);
    }

    /** Without debugging information, the label of a line ends in the function's name. */
    public static String placeOf(String label) {
        return Labels.brief(label).replaceFirst("(0x\\p{XDigit}+) in .*", "$1");
    }

    /** The name of the site's function, or empty if the trace does not tell. */
    Optional<String> function(long key) {
        long id = key < 0 ? (key >>> (2 * ID_BITS)) & ID_MASK : key >>> Integer.SIZE;
        return id == 0 || unnamedFunctions.contains(id)
                ? Optional.empty()
                : Optional.of(Labels.fullName(labels.valueName(key < 0 ? functionType + 1 : functionType, id)));
    }

    String name(long key) {
        long line = key & (key < 0 ? ID_MASK : 0xFFFF_FFFFL);
        if (line == 0) {
            return function(key).orElse(NO_NAME);
        }
        String place = placeOf(labels.valueName(lineType, line));
        String where = key < 0
                ? Labels.brief(labels.valueName(lineType + 1, key >>> ID_BITS & ID_MASK)) + ", through " + place
                : place;
        return function(key).map(function -> function + " (" + where + ")").orElse(where);
    }
}
