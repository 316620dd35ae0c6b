package mpj2prv.internal.analysis.activity;

import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import mpj2prv.internal.trace.Definitions;
import mpj2prv.internal.trace.Labels;
import mpj2prv.internal.trace.Role;
import mpj2prv.internal.trace.Trait;

/**
 * The keys and names of call sites. A site is the function and the line at level 1 of a call's stack. Where that function
 * has no name, as in a stripped library, the site also holds the innermost frame that has a source line, so that the
 * report can say {@code advance (app.c:3, through libsolver.so+0x113f)}.
 */
final class CallSites {
    private static final String NO_NAME = "??";

    /** A key with an outer frame is negative, and holds three ids of this many bits. */
    private static final int ID_BITS = 21;

    private static final long ID_MASK = (1L << ID_BITS) - 1;

    /** The label of a line in a source file, other than in the libraries that start a program or a thread. */
    private static final Pattern SOURCE_LINE =
            Pattern.compile("(?!.*/lib(c|pthread|gomp|omp|iomp5)[.-][^/]*$)(?!\\?\\?)[^\\[]*:[1-9]\\d*( \\[.*)?");

    private final Labels labels;
    private final int functionType;
    private final int lineType;
    private final LongSet unnamedFunctions;
    private final LongSet sourceLines;

    /** How many levels above the first may be of use. */
    final int outerLevels;

    CallSites(Definitions definitions) {
        labels = definitions.labels();
        functionType = definitions.roles().typesWith(Trait.FIRST_CALLER)[0];
        lineType = definitions.roles().typesWith(Trait.FIRST_CALLER_LINE)[0];
        unnamedFunctions = valuesOf(functionType, NO_NAME::equals);
        int levels = 0;
        while (!unnamedFunctions.isEmpty()
                && definitions.roles().of(lineTypeAbove(levels)).role() == Role.CALLER
                && labels.types().containsKey(lineTypeAbove(levels))) {
            levels++;
        }
        outerLevels = levels;
        sourceLines = levels == 0 ? LongSet.of() : valuesOf(lineTypeAbove(0), SOURCE_LINE.asMatchPredicate());
    }

    private LongSet valuesOf(int type, Predicate<String> wanted) {
        LongSet values = new LongOpenHashSet();
        if (labels.types().containsKey(type)) {
            labels.types().get(type).values().forEach((value, label) -> {
                if (wanted.test(label)) {
                    values.add((long) value);
                }
            });
        }
        return values;
    }

    /** {@code outer} is 0 for level 2 of the stack. */
    int functionTypeAbove(int outer) {
        return functionType + 1 + outer;
    }

    int lineTypeAbove(int outer) {
        return lineType + 1 + outer;
    }

    /** {@code outerFrames} holds the function and the line of each level above the first, or zeros. */
    long keyOf(long function, long line, long[] outerFrames) {
        for (int i = 0; i < outerFrames.length && unnamedFunctions.contains(function); i += 2) {
            if (sourceLines.contains(outerFrames[i + 1])
                    && (outerFrames[i] | outerFrames[i + 1] | line) >>> ID_BITS == 0) {
                return Long.MIN_VALUE | outerFrames[i] << 2 * ID_BITS | outerFrames[i + 1] << ID_BITS | line;
            }
        }
        return (function & Integer.MAX_VALUE) << Integer.SIZE | (line & 0xFFFF_FFFFL);
    }

    /** Empty if the trace does not tell. */
    Optional<String> function(long key) {
        long id = key < 0 ? key >>> 2 * ID_BITS & ID_MASK : key >>> Integer.SIZE;
        return id == 0 || unnamedFunctions.contains(id)
                ? Optional.empty()
                : Optional.of(Labels.fullName(label(key < 0 ? functionTypeAbove(0) : functionType, id)));
    }

    String name(long key) {
        long line = key & (key < 0 ? ID_MASK : 0xFFFF_FFFFL);
        if (line == 0) {
            return function(key).orElse(NO_NAME);
        }
        // Without debugging information, the label of the line ends in the function's name.
        String place = Labels.brief(label(lineType, line)).replaceFirst("(0x\\p{XDigit}+) in .*", "$1");
        String where = key < 0
                ? Labels.brief(label(lineTypeAbove(0), key >>> ID_BITS & ID_MASK)) + ", through " + place
                : place;
        return function(key).map(function -> function + " (" + where + ")").orElse(where);
    }

    private String label(int type, long value) {
        return labels.valueLabel(type, value).orElse(Long.toUnsignedString(value));
    }
}
