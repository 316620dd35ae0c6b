package mpj2prv.internal.formats.output;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.os.Folders;
import org.apache.commons.lang3.Strings;

/**
 * Applies the rule of {@link Destination} to a result and its side files, as they are on the disk now.
 *
 * <p>Paraver traces need more than that rule, because {@code x.prv} and {@code x.prv.gz} share {@code x.pcf} and {@code
 * x.row}. If a new {@code x.prv} brings other labels, {@code x.prv.gz} moves to {@code x.0001.prv.gz} and takes its own
 * along. So does an {@code x.prv} that is no trace: it may be a damaged one, which must not stop the merge that mends
 * it.
 */
final class Placement {
    /** The staged result's name. Its side files add their endings to this. */
    static final String STAGED = "trace";

    private final OutputRequest request;
    private final OutputName name;

    /** By ending, without those that are the input's own and stay as they are. */
    private final Map<String, Destination> sideFiles = new LinkedHashMap<>();

    private final List<Path> movedAside = new ArrayList<>();

    /** Fails unless the result may be written under {@code name}, which has been followed through its links. */
    Placement(OutputRequest request, OutputName name) {
        this.request = request;
        this.name = name;
        if (name.format().isParaver()) {
            main().checkPlace();
        } else {
            main().check();
        }
        for (String ending : name.sideEndings()) {
            Destination side = sideFile(name, ending);
            boolean shared = request.keepsLabels()
                    && side.input()
                            .filter(input -> input.toString().endsWith(ending))
                            .isPresent();
            if (!shared) {
                checkSideFile(side, ending);
            }
            if (!shared || !Files.exists(side.name())) {
                sideFiles.put(ending, side);
            }
        }
    }

    private Destination main() {
        Path given = request.name().trace();
        return new Destination(
                Destination.follow(given).equals(name.trace()) ? given : name.trace(),
                name.format().kind(),
                request.inputs());
    }

    private Destination sideFile(OutputName trace, String ending) {
        return new Destination(
                trace.with(ending),
                ending.equals(OutputName.LABELS) ? OutputKind.LABELS : OutputKind.ROW_NAMES,
                request.inputs());
    }

    private void checkSideFile(Destination side, String ending) {
        if (!Files.isSymbolicLink(side.name()) && name.isTaken()) {
            // Whatever it holds, it belongs to the earlier trace.
            side.checkPlace();
            return;
        }
        side.check();
        OutputName owner = new OutputName(Strings.CS.removeEnd(side.target().toString(), ending), name.format());
        if (Files.isSymbolicLink(side.name()) && owner.isTaken()) {
            throw Failure.in(
                    side.name(),
                    "it is a link to " + side.target() + ", which another trace needs",
                    Destination.REMEDY);
        }
    }

    /** Where the trace's name is a link, the side files of that name which must become links to the real ones. */
    private Map<Path, Path> missingLinks() {
        OutputName given = request.name();
        Map<Path, Path> links = new LinkedHashMap<>();
        if (Files.isSymbolicLink(given.trace()) && given.followed().equals(name)) {
            for (String ending : name.sideEndings()) {
                if (!Destination.follow(given.with(ending)).equals(Destination.follow(name.with(ending)))) {
                    links.put(given.with(ending), name.with(ending));
                }
            }
        }
        return links;
    }

    /** The checks that need the staging folder, or that are made only before the work. */
    void checkWith(StagingFolder folder) {
        folder.checkRenamable(main());
        sideFiles.values().forEach(folder::checkRenamable);
        OutputName given = request.name();
        for (String ending : name.sideEndings()) {
            if (missingLinks().containsKey(given.with(ending))) {
                sideFile(given, ending).check();
                if (!twinsOf(given).isEmpty()) {
                    throw Failure.in(
                            given.with(twinsOf(given).get(0)),
                            "it would get the labels of the new " + given.trace(),
                            Destination.REMEDY);
                }
            }
        }
    }

    /** The endings of the other traces that use the same side files. */
    private static List<String> twinsOf(OutputName trace) {
        return trace.familyEndings().stream()
                .filter(ending -> !ending.equals(trace.ending()) && Files.exists(trace.with(ending)))
                .toList();
    }

    /**
     * The earlier trace leaves first and the new one comes last, so at no moment does a trace stand beside another's
     * labels.
     */
    void choose(Renames renames) throws IOException {
        boolean isForeign = Files.exists(name.trace()) && !name.format().kind().describes(name.trace());
        List<String> leaving = new ArrayList<>(isForeign ? List.of(name.ending()) : List.of());
        boolean labelsLeave = false;
        if (changesLabels(renames)) {
            twinsOf(name).stream()
                    .filter(twin -> new Destination(name.with(twin), OutputKind.TRACE, request.inputs())
                            .input()
                            .isEmpty())
                    .forEach(leaving::add);
            labelsLeave = !leaving.isEmpty();
        }
        if (!isForeign) {
            renames.remove(name.trace());
        }
        OutputName aside = leaving.isEmpty() ? name : name.firstFreeNumber();
        for (String ending : leaving) {
            renames.move(name.with(ending), aside.with(ending));
            movedAside.add(aside.with(ending));
        }
        for (String ending : sideFiles.keySet()) {
            Path target =
                    labelsLeave ? name.with(ending) : sideFiles.get(ending).target();
            if (!labelsLeave) {
                renames.remove(target);
            } else if (Files.exists(target, LinkOption.NOFOLLOW_LINKS)) {
                renames.move(target, aside.with(ending));
            }
            renames.place(STAGED + ending, target);
        }
        renames.place(STAGED, name.trace());
    }

    private boolean changesLabels(Renames renames) throws IOException {
        for (String ending : sideFiles.keySet()) {
            Path earlier = name.with(ending);
            if (!Files.exists(earlier) || Files.mismatch(earlier, renames.staged(STAGED + ending)) >= 0) {
                return true;
            }
        }
        return false;
    }

    /** Lets a reader that opens the trace through its link find the new labels too. */
    void linkSideFiles() throws IOException {
        for (Map.Entry<Path, Path> link : missingLinks().entrySet()) {
            Files.deleteIfExists(link.getKey());
            Files.createSymbolicLink(
                    link.getKey(), Destination.follow(Folders.of(link.getKey())).relativize(link.getValue()));
        }
    }

    /** The new names of the files that {@link #choose} moved out of the way. */
    List<Path> movedAside() {
        return movedAside;
    }
}
