package mpj2prv.internal.timeline.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.trace.Definitions;
import mpj2prv.internal.trace.Reference;
import mpj2prv.internal.trace.SourceLine;
import org.apache.commons.lang3.StringUtils;

/**
 * The source around the lines that a trace's labels name. A file is read only if, with all links followed, it lies under one of the
 * user's folders and in no hidden folder there. Programs are often built elsewhere, so where the label's own path leads nowhere, its
 * last parts are tried under each folder, the longest first.
 */
public final class SourceFiles {
    private static final int LINES_AROUND = 12;
    private static final int LONGEST_LINE = 400;
    private static final long MOST_FILE_BYTES = 1 << 24;

    /** Files of one name may lie in several folders. */
    private static final int MOST_FILES_PER_PLACE = 8;

    /** {@code line} and {@code first} count from 1. Without {@code lines}, the {@code note} says why. */
    public record Excerpt(String file, int line, int first, List<String> lines, String note) {}

    private final List<Path> folders;

    /** By the label's first word or words, as the page shows them. */
    private final SortedMap<String, Set<SourceLine>> byPlace = new TreeMap<>();

    // The file that was read last. Places come in order of their file's name.
    private Path latest;
    private List<String> latestLines;

    /** The folders are real paths. */
    public SourceFiles(Definitions trace, List<Path> folders) {
        this.folders = folders;
        Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        trace.labels().types().forEach((type, labels) -> {
            if (trace.roles().of(type).holds() == Reference.LINE && seen.add(labels.values())) {
                labels.values()
                        .values()
                        .forEach(label -> SourceLine.of(label)
                                .ifPresent(line -> byPlace.computeIfAbsent(
                                                placeOf(line),
                                                unused -> new TreeSet<>(Comparator.comparing(SourceLine::file)))
                                        .add(line)));
            }
        });
    }

    /** As {@code source.js} finds it in a text: the file's name after its last blank, and the line. */
    private static String placeOf(SourceLine line) {
        return line.file().replaceFirst(".*[/\\s(),]", "") + ":" + line.number();
    }

    public List<Excerpt> around(String place) {
        return byPlace.getOrDefault(place, Set.of()).stream()
                .limit(MOST_FILES_PER_PLACE)
                .map(this::around)
                .toList();
    }

    /** For a saved page: the first so many places whose source is at hand. */
    SortedMap<String, List<Excerpt>> all(int most) {
        SortedMap<String, List<Excerpt>> all = new TreeMap<>();
        for (String place : byPlace.keySet()) {
            List<Excerpt> excerpts = all.size() < most ? around(place) : List.of();
            if (excerpts.stream().anyMatch(excerpt -> !excerpt.lines.isEmpty())) {
                all.put(place, excerpts);
            }
        }
        return all;
    }

    private Excerpt around(SourceLine line) {
        Function<String, Excerpt> lack = note -> new Excerpt(line.file(), line.number(), 0, List.of(), note);
        try {
            Optional<Path> found = find(Path.of(line.file()));
            if (found.isEmpty()) {
                return lack.apply(
                        "It is not under the folders of -sources, which by default is the one that view was started in.");
            }
            if (Files.size(found.get()) > MOST_FILE_BYTES) {
                return lack.apply("It is too large to be shown.");
            }
            if (!found.get().equals(latest)) {
                latestLines = new String(Files.readAllBytes(found.get()), UTF_8)
                        .lines()
                        .toList();
                latest = found.get();
            }
            if (line.number() > latestLines.size()) {
                return lack.apply(
                        latest + " has only " + latestLines.size() + " lines, so it is not the file that was built.");
            }
            int first = Math.max(1, line.number() - LINES_AROUND);
            return new Excerpt(
                    latest.toString(),
                    line.number(),
                    first,
                    latestLines.subList(first - 1, Math.min(latestLines.size(), line.number() + LINES_AROUND)).stream()
                            .map(text -> StringUtils.abbreviate(text, LONGEST_LINE))
                            .toList(),
                    latest.equals(Path.of(line.file())) ? "" : "The program was built from " + line.file() + ".");
        } catch (IOException e) {
            return lack.apply("It cannot be read: " + Failure.reason(e) + ".");
        } catch (InvalidPathException e) {
            return lack.apply("That is no name of a file.");
        }
    }

    private Optional<Path> find(Path recorded) throws IOException {
        List<Path> candidates = new ArrayList<>(recorded.isAbsolute() ? List.of(recorded) : List.of());
        for (int first = 0; first < recorded.getNameCount(); first++) {
            for (Path folder : folders) {
                candidates.add(folder.resolve(recorded.subpath(first, recorded.getNameCount())));
            }
        }
        for (Path candidate : candidates) {
            if (Files.isRegularFile(candidate)) {
                Path real = candidate.toRealPath();
                if (folders.stream()
                        .anyMatch(
                                folder -> real.startsWith(folder) && !("/" + folder.relativize(real)).contains("/."))) {
                    return Optional.of(real);
                }
            }
        }
        return Optional.empty();
    }
}
