package mpj2prv.internal.formats.output;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import mpj2prv.internal.runtime.base.Failure;
import mpj2prv.internal.runtime.base.Folders;
import org.apache.commons.lang3.StringUtils;

/** The output's path without its ending, and its format. */
public record OutputName(String base, Format format) {
    private static final int LAST_NUMBER = 9_999;
    private static final int NUMBER_CHARACTERS = ".0001".length();
    /** Longer names are hashed in the names of hidden folders, which must not outgrow the file system's limit. */
    private static final int NAME_CHARACTERS = 48;

    /** Any other ending stays part of the name of a Paraver trace, as in mpi2prv. */
    public static OutputName of(String given) {
        // A shell completes the name of a folder with a slash.
        String name = given.endsWith(Format.PARQUET.ending + "/") ? StringUtils.chop(given) : given;
        Format format = Format.PARAVER;
        for (Format other : Format.values()) {
            format = name.endsWith(other.ending) ? other : format;
        }
        String base = name.endsWith(format.ending) ? name.substring(0, name.length() - format.ending.length()) : name;
        if (base.isEmpty() || base.endsWith("/")) {
            throw Failure.usage(
                    "-o " + given + ": the name is missing; write such as " + base + "trace" + format.ending);
        }
        return new OutputName(base, format);
    }

    public Path trace() {
        return with(format.ending);
    }

    Path with(String ending) {
        return Path.of(base + ending);
    }

    public List<Path> files() {
        List<Path> files = new ArrayList<>();
        for (String ending : format.sideEndings()) {
            files.add(with(ending));
        }
        files.add(trace());
        return files;
    }

    Path folder() {
        return Folders.of(trace());
    }

    /** The same for the plain and the compressed trace, since they share their side files. */
    String stagingPrefix() {
        return hidden(base.substring(base.lastIndexOf('/') + 1)) + (format.isParaver() ? "" : format.ending)
                + ".mpj2prv-";
    }

    /** The same for all names that {@link #firstFree} may choose. */
    Path lockFolder() {
        String name = base.substring(base.lastIndexOf('/') + 1);
        while (isNumbered(name)) {
            name = name.substring(0, name.length() - NUMBER_CHARACTERS);
        }
        return folder().resolve(hidden(name) + ".mpj2prv.lock");
    }

    private static boolean isNumbered(String name) {
        int dot = name.length() - NUMBER_CHARACTERS;
        return dot > 0 && name.charAt(dot) == '.' && StringUtils.isNumeric(name.substring(dot + 1));
    }

    private static String hidden(String name) {
        return "." + (name.length() > NAME_CHARACTERS ? Integer.toHexString(name.hashCode()) : name);
    }

    private boolean isTaken() {
        return format.family().stream().anyMatch(other -> Files.exists(with(other.ending)));
    }

    /** This name if no trace has it yet, or else the first free one of {@code NAME.0001} and so on. */
    OutputName firstFree() {
        OutputName name = this;
        for (int number = 1; name.isTaken(); number++) {
            if (number > LAST_NUMBER) {
                throw Failure.in(
                        trace(), "all numbers up to " + LAST_NUMBER + " are taken", "choose another name with -o");
            }
            name = new OutputName(
                    base + "." + String.valueOf(LAST_NUMBER + 1 + number).substring(1), format);
        }
        return name;
    }
}
