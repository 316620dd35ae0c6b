package mpj2prv.internal.plan;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import mpj2prv.internal.base.Folders;

/** Answers whether files exist from one listing per folder: on a parallel file system each lookup is a round trip. */
final class Listings {
    private final Map<String, Optional<Set<String>>> byFolder = new HashMap<>();

    /** A bit for each of a thread's files that exists. */
    int partsOf(String stem) {
        int slash = stem.lastIndexOf('/');
        Optional<Set<String>> names = byFolder.computeIfAbsent(stem.substring(0, slash + 1), Listings::list);
        String name = stem.substring(slash + 1);
        int parts = 0;
        for (Part part : Part.ALL) {
            if (names.isPresent()
                    ? names.get().contains(name + part.extension)
                    : Files.exists(Path.of(stem + part.extension))) {
                parts |= part.bit;
            }
        }
        // An unfinished file beside its finished form is what an interrupted move left.
        int finished = parts & (Part.RECORDS.bit | Part.SAMPLES.bit | Part.ONLINE.bit);
        return parts & ~(finished << 1);
    }

    /** Empty for a folder that may be entered but not listed. */
    private static Optional<Set<String>> list(String folder) {
        try {
            return Optional.of(new HashSet<>(Folders.unsortedNames(Path.of(folder))));
        } catch (AccessDeniedException e) {
            return Optional.empty();
        } catch (IOException | InvalidPathException e) {
            return Optional.of(Set.of());
        }
    }
}
