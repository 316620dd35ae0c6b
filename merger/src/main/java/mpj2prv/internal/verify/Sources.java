package mpj2prv.internal.verify;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.text.TextLines;
import mpj2prv.internal.trace.Reference;

/** The traced program's own source files. Names of code outside them depend on the merging machine's libraries. */
public final class Sources {
    private static final Pattern SOURCE_FILE =
            Pattern.compile("(?i).*\\.(c|cc|cpp|cxx|cu|h|hpp|f|f77|f90|f95|f03|f08)");
    private static final Pattern BETWEEN_WORDS = Pattern.compile("\\W+");

    private final Set<String> files = new HashSet<>();
    private final Set<String> words = new HashSet<>();

    /** Reads the folder and those below it. */
    public Sources(Path folder) {
        try (Stream<Path> paths = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
            paths.filter(path -> SOURCE_FILE.matcher(path.toString()).matches() && Files.isRegularFile(path))
                    .forEach(this::read);
        } catch (IOException e) {
            throw Failure.reading(folder, e);
        } catch (UncheckedIOException e) {
            throw Failure.reading(folder, e.getCause());
        }
    }

    private void read(Path file) {
        files.add(String.valueOf(file.getFileName()));
        TextLines.read(file, (text, number) -> BETWEEN_WORDS.splitAsStream(text).forEach(words::add));
    }

    /** Whether the meaning is a function or line that the sources do not hold. */
    boolean lack(Reference holds, String meaning) {
        if (holds == Reference.FUNCTION) {
            // Compilers name the parts of a function as in "solve._omp_fn.0".
            return !words.contains(meaning.split("\\.", 2)[0]);
        }
        return holds == Reference.LINE && !files.contains(meaning.substring(0, Math.max(0, meaning.lastIndexOf(':'))));
    }
}
