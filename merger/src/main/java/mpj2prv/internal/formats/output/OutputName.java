package mpj2prv.internal.formats.output;

import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.os.Folders;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;

/** The output's path, parted into a base and an ending, and its format. */
public record OutputName(String base, String ending, Format format) implements Serializable {
    static final String LABELS = ".pcf";
    static final String ROW_NAMES = ".row";

    /** Traces with one base and any of these endings share one {@code .pcf} and one {@code .row}. */
    private static final List<String> TRACE_ENDINGS = List.of(".prv", ".prv.gz", ".prv.xz", ".prv.bz2", ".prv.zst");

    private static final int LAST_NUMBER = 9_999;
    private static final int NUMBER_CHARACTERS = ".0001".length();
    /** Longer names are hashed in the names of hidden folders, which must not outgrow the file system's limit. */
    private static final int NAME_CHARACTERS = 48;

    public OutputName(String base, Format format) {
        this(base, format.ending, format);
    }

    public static OutputName of(String given) {
        // A shell completes the name of a folder with a slash.
        String name = given.endsWith(Format.PARQUET.ending + "/") ? StringUtils.chop(given) : given;
        Format format = Format.of(name);
        String base = Strings.CS.removeEnd(name, format.ending);
        if (base.isEmpty() || base.endsWith("/")) {
            throw Failure.usage(
                    "-o " + given + ": the name is missing; write such as " + base + "trace" + format.ending);
        }
        return new OutputName(base, format);
    }

    /** For a trace that must bear just this name. As in paramedir, its labels take the place of the last three letters before any .gz, which is where PyPOP looks for them. */
    public static OutputName exactly(String given) {
        Format format = given.endsWith(".gz") ? Format.COMPRESSED_PARAVER : Format.PARAVER;
        int end = given.length() - format.ending.length() + 1;
        if (end <= given.lastIndexOf('/') + 1) {
            throw Failure.usage("-o " + given + ": give a name that ends in .prv or .prv.gz");
        }
        return given.endsWith(format.ending)
                ? of(given)
                : new OutputName(given.substring(0, end), given.substring(end), format);
    }

    /** The name that this one leads to through symbolic links. */
    OutputName followed() {
        String target = Destination.follow(trace()).toString();
        if (target.endsWith(ending)) {
            return new OutputName(Strings.CS.removeEnd(target, ending), ending, format);
        }
        // Readers find a trace's labels, and tell whether it is compressed, by its name.
        if (format.isParaver()) {
            throw Failure.in(
                    trace(),
                    "it is a link to " + target + ", whose name does not end in " + ending,
                    Destination.REMEDY);
        }
        return new OutputName(target, "", format);
    }

    public Path trace() {
        return with(ending);
    }

    Path with(String other) {
        return Path.of(
                base + (ending.startsWith(".") || other.equals(ending) ? other : Strings.CS.removeStart(other, ".")));
    }

    /** The endings of the files that lie beside it. */
    List<String> sideEndings() {
        return format.isParaver() ? List.of(LABELS, ROW_NAMES) : List.of();
    }

    /** Its own ending, and those of the traces that would share its side files. */
    List<String> familyEndings() {
        return format.isParaver() ? TRACE_ENDINGS : List.of(ending);
    }

    public List<Path> files() {
        return Stream.concat(sideEndings().stream(), Stream.of(ending))
                .map(this::with)
                .toList();
    }

    Path folder() {
        return Folders.of(trace());
    }

    /** The same for the plain and the compressed trace, since they share their side files. */
    String stagingPrefix() {
        return hidden(base.substring(base.lastIndexOf('/') + 1)) + (format.isParaver() ? "" : format.ending)
                + ".mpj2prv-";
    }

    /** The same for all names that {@link #firstFreeNumber} may choose. */
    String lockName() {
        String name = base.substring(base.lastIndexOf('/') + 1);
        while (isNumbered(name)) {
            name = name.substring(0, name.length() - NUMBER_CHARACTERS);
        }
        return hidden(name) + ".mpj2prv.lock";
    }

    private static boolean isNumbered(String name) {
        int dot = name.length() - NUMBER_CHARACTERS;
        return dot > 0 && name.charAt(dot) == '.' && StringUtils.isNumeric(name.substring(dot + 1));
    }

    private static String hidden(String name) {
        return "." + (name.length() > NAME_CHARACTERS ? Integer.toHexString(name.hashCode()) : name);
    }

    public boolean isTaken() {
        return familyEndings().stream().anyMatch(other -> Files.exists(with(other)));
    }

    /** The first of {@code NAME.0001} and so on of which no file exists. */
    OutputName firstFreeNumber() {
        for (int number = 1; number <= LAST_NUMBER; number++) {
            OutputName name = new OutputName(
                    base + "." + String.valueOf(LAST_NUMBER + 1 + number).substring(1), ending, format);
            if (Stream.concat(familyEndings().stream(), sideEndings().stream())
                    .noneMatch(other -> Files.exists(name.with(other), LinkOption.NOFOLLOW_LINKS))) {
                return name;
            }
        }
        throw Failure.in(trace(), "all numbers up to " + LAST_NUMBER + " are taken", "choose another name with -o");
    }
}
