package mpj2prv.internal.formats.extrae;

import java.util.List;
import java.util.Objects;

/**
 * Sets of Extrae releases, as bit masks. One bit stands for an era: the releases from one change of the files to
 * the next.
 */
public final class Releases {
    private static final List<String> ERAS = List.of(
            "2.0.0", "3.1.0", "3.7.0", "4.0.0", "4.1.0", "4.2.0", "4.2.7", "4.2.8", "4.3.0", "4.3.2", "5.0.0", "5.1.0");

    public static final int ALL = (1 << ERAS.size()) - 1;

    private Releases() {}

    /** The release must start an era. */
    public static int since(String release) {
        return ALL & -(1 << Objects.checkIndex(ERAS.indexOf(release), ERAS.size()));
    }

    public static int before(String release) {
        return ALL & ~since(release);
    }

    public static int between(String first, String firstWithout) {
        return since(first) & before(firstWithout);
    }

    /** The eras that a version such as {@code 4.2.3}, {@code 4.2} or {@code 4} may lie in; 0 if it is no version. */
    public static int of(String version) {
        try {
            // Most tasks name none, and an exception for each is slow.
            return version.isEmpty() ? 0 : ALL & (2 * eraOf(number(version, 99)) - eraOf(number(version, 0)));
        } catch (NumberFormatException e) {
            return 0;
        }
    }

    private static int eraOf(int number) {
        int era = 0;
        while (era + 1 < ERAS.size() && number(ERAS.get(era + 1), 0) <= number) {
            era++;
        }
        return 1 << era;
    }

    private static int number(String version, int missingPart) {
        String[] parts = version.split("\\.", -1);
        if (parts.length > 3) {
            throw new NumberFormatException(version);
        }
        int number = 0;
        for (int i = 0; i < 3; i++) {
            number = 100 * number + Math.min(99, i < parts.length ? Integer.parseUnsignedInt(parts[i]) : missingPart);
        }
        return number;
    }

    /** The exact version, which installed tracing libraries carry in their name; or an empty text. */
    public static String exactVersion(List<Mapping> mappings) {
        for (Mapping mapping : mappings) {
            String name = mapping.path().substring(mapping.path().lastIndexOf('/') + 1);
            int dash = name.lastIndexOf('-');
            boolean tracer = name.startsWith("lib")
                    && (name.contains("trace-") || name.contains("tracef-") || name.contains("tracecf-"));
            if (tracer && name.endsWith(".so")) {
                String version =
                        name.substring(dash + 1, name.length() - ".so".length()).split("rc", -1)[0];
                if (of(version) != 0) {
                    return version;
                }
            }
        }
        return "";
    }

    /** What a task's first symbol file and its mappings leave possible. */
    public static int of(SymbolFile symbols, boolean hasMapFile, String exactVersion) {
        int possible = ALL;
        if (symbols.namesExecutable() || hasMapFile) {
            possible = since("4.3.0");
        } else if (!symbols.clockPoints.isEmpty()) {
            possible = symbols.mappings.isEmpty() ? since("4.0.0") : between("4.0.0", "4.3.0");
        } else if (!symbols.mappings.isEmpty()) {
            possible = before("4.0.0");
        }
        int exact = possible & of(exactVersion);
        return exact == 0 ? possible : exact;
    }

    public static String describe(int eras) {
        int first = Integer.numberOfTrailingZeros(eras);
        int after = Integer.SIZE - Integer.numberOfLeadingZeros(eras);
        if (first == 0) {
            return after == ERAS.size() ? "any" : "before " + ERAS.get(after);
        }
        return "from " + ERAS.get(first) + (after == ERAS.size() ? "" : ", before " + ERAS.get(after));
    }
}
