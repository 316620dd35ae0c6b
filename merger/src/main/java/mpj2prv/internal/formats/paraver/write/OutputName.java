package mpj2prv.internal.formats.paraver.write;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import mpj2prv.internal.runtime.base.Failure;
import mpj2prv.internal.runtime.base.Folders;
import org.apache.commons.lang3.StringUtils;

/** The output's path without its ending, and whether it is compressed. */
public record OutputName(String base, boolean compressed) {
    private static final String PLAIN = ".prv";
    private static final String COMPRESSED = ".prv.gz";
    private static final int LAST_NUMBER = 9_999;
    private static final int NUMBER_CHARACTERS = ".0001".length();
    /** Longer names are hashed in the names of hidden folders, which must not outgrow the file system's limit. */
    private static final int NAME_CHARACTERS = 48;

    public static OutputName of(String given) {
        boolean compressed = given.endsWith(COMPRESSED);
        String ending = compressed ? COMPRESSED : given.endsWith(PLAIN) ? PLAIN : "";
        String base = given.substring(0, given.length() - ending.length());
        if (base.isEmpty() || base.endsWith("/")) {
            throw Failure.usage("-o " + given + ": the name is missing; write such as " + base + "trace.prv");
        }
        return new OutputName(base, compressed);
    }

    public Path trace() {
        return with(compressed ? COMPRESSED : PLAIN);
    }

    Path with(String ending) {
        return Path.of(base + ending);
    }

    public List<Path> files() {
        return List.of(with(".pcf"), with(".row"), trace());
    }

    Path folder() {
        return Folders.of(trace());
    }

    /** The same for the plain and the compressed trace, since they share their side files. */
    String stagingPrefix() {
        return hidden(base.substring(base.lastIndexOf('/') + 1)) + ".mpj2prv-";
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

    /** This name if no trace has it yet, or else the first free one of {@code NAME.0001} and so on. */
    OutputName firstFree() {
        OutputName name = this;
        for (int number = 1; Files.exists(name.with(PLAIN)) || Files.exists(name.with(COMPRESSED)); number++) {
            if (number > LAST_NUMBER) {
                throw Failure.in(
                        trace(), "all numbers up to " + LAST_NUMBER + " are taken", "choose another name with -o");
            }
            name = new OutputName(
                    base + "." + String.valueOf(LAST_NUMBER + 1 + number).substring(1), compressed);
        }
        return name;
    }
}
