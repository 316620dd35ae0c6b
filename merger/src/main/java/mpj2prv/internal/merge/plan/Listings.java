package mpj2prv.internal.merge.plan;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import mpj2prv.internal.formats.extrae.FileName;
import mpj2prv.internal.runtime.os.Folders;

/** Answers whether files exist from one listing per folder: on a parallel file system each lookup is a round trip. */
final class Listings {
    /** For each folder, the parts of each stem in it. */
    private final Map<String, Optional<Map<String, Integer>>> byFolder = new ConcurrentHashMap<>();

    private final Set<String> furtherThreads = ConcurrentHashMap.newKeySet();

    /** A bit for each of a thread's files that exists. */
    int partsOf(String stem) {
        int slash = stem.lastIndexOf('/');
        Optional<Map<String, Integer>> listing = byFolder.computeIfAbsent(stem.substring(0, slash + 1), this::list);
        int parts = listing.isPresent() ? listing.get().getOrDefault(stem.substring(slash + 1), 0) : lookUp(stem);
        // An unfinished file beside its finished form is what an interrupted move left.
        int finished = parts & (Part.RECORDS.bit | Part.SAMPLES.bit | Part.ONLINE.bit);
        return parts & ~(finished << 1);
    }

    /** The stems of the record files in the folders that were asked about, but for those of first threads. */
    Set<String> furtherThreads() {
        return furtherThreads;
    }

    /** Of folders that another rank has listed. */
    void adoptFurtherThreads(List<String> stems) {
        furtherThreads.addAll(stems);
    }

    private static int lookUp(String stem) {
        int parts = 0;
        for (Part part : Part.ALL) {
            parts |= Files.exists(Path.of(stem + part.extension)) ? part.bit : 0;
        }
        return parts;
    }

    /** Empty for a folder that may be entered but not listed. */
    private Optional<Map<String, Integer>> list(String folder) {
        try {
            Map<String, Integer> partsByStem = new HashMap<>();
            for (String name : Folders.unsortedNames(Path.of(folder))) {
                int dot = name.lastIndexOf('.');
                for (Part part : Part.ALL) {
                    if (part.extension.length() == name.length() - dot && name.endsWith(part.extension)) {
                        String stem = name.substring(0, dot);
                        partsByStem.put(stem, partsByStem.getOrDefault(stem, 0) | part.bit);
                        if (part == Part.RECORDS && !FileName.isOfFirstThread(stem)) {
                            furtherThreads.add(folder + stem);
                        }
                    }
                }
            }
            return Optional.of(partsByStem);
        } catch (AccessDeniedException e) {
            return Optional.empty();
        } catch (IOException | InvalidPathException e) {
            return Optional.of(Map.of());
        }
    }
}
