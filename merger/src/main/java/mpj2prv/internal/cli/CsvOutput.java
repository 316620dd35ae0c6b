package mpj2prv.internal.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import mpj2prv.internal.analysis.report.CsvFolder;
import mpj2prv.internal.formats.output.Destination;
import mpj2prv.internal.formats.output.OutputKind;
import mpj2prv.internal.formats.output.Renames;
import mpj2prv.internal.formats.output.StagingFolder;
import mpj2prv.internal.merge.models.Models;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.os.Folders;

/**
 * The destination of {@code -csv}: one folder of tables, or a numbered one for each of several inputs. The folders may
 * hold the user's own files too. All tables are staged before any is published, and they replace all of an earlier
 * report's.
 */
final class CsvOutput {
    private static final String PREFIX = ".csv.mpj2prv-";

    private final Path top;
    private final List<String> fileNames;
    private final List<Path> inputs;
    private final List<Path> folders;
    private final List<StagingFolder> staged = new ArrayList<>();

    CsvOutput(Path top, int reports, List<String> tables, List<Path> inputs) {
        this.top = top;
        this.inputs = inputs;
        fileNames = CsvFolder.fileNames(tables, Models.roles());
        folders = reports == 1
                ? List.of(top)
                : IntStream.rangeClosed(1, reports).mapToObj(this::numbered).toList();
    }

    private Path numbered(int number) {
        return top.resolve(String.valueOf(number));
    }

    /** On rank 0. Fails now, before the work, if the tables could not be published. */
    void create() {
        try {
            // Those tables may as well be the result of another command, so they are not deleted.
            for (Path other : folders.size() == 1 ? List.of(numbered(1)) : List.of(top, numbered(folders.size() + 1))) {
                if (!earlierTables(other).isEmpty()) {
                    throw Failure.in(
                            other,
                            "it holds the tables of a report of another number of inputs",
                            "remove them, or choose another folder with -csv");
                }
            }
            for (Path folder : folders) {
                StagingFolder staging = new StagingFolder(folder, ".csv.mpj2prv.lock", PREFIX, "");
                staged.add(staging);
                for (String name : fileNames) {
                    destination(folder, name).check();
                    staging.checkRenamable(destination(folder, name));
                }
            }
        } catch (IOException e) {
            throw Failure.writing(top, e);
        }
    }

    private Destination destination(Path folder, String name) {
        return new Destination(
                folder.resolve(name),
                OutputKind.of("a table of mpj2prv", CsvFolder.headingOf(name).orElseThrow()),
                inputs);
    }

    private List<String> earlierTables(Path folder) throws IOException {
        List<String> tables = new ArrayList<>();
        for (String name : Files.isDirectory(folder) ? Folders.names(folder) : List.<String>of()) {
            if (CsvFolder.headingOf(name).isPresent()
                    && destination(folder, name).kind().describes(folder.resolve(name))) {
                tables.add(name);
            }
        }
        return tables;
    }

    /** Where the report of that input, from 0, is written. Only rank 0 writes, and only it has a staging folder. */
    CsvFolder folderOf(int input) {
        return new CsvFolder(staged.isEmpty() ? top : staged.get(input).path(), folders.get(input));
    }

    void publish() {
        for (Path folder : folders) {
            fileNames.forEach(name -> destination(folder, name).check());
        }
        for (int i = 0; i < folders.size(); i++) {
            Path folder = folders.get(i);
            try {
                staged.get(i).publish(renames -> choose(folder, renames), () -> {});
            } catch (IOException e) {
                throw Failure.writing(folder, e);
            }
        }
    }

    private void choose(Path folder, Renames renames) throws IOException {
        for (String name : earlierTables(folder)) {
            // Of a table that this report lacks, only the name goes, and not what a link of that name leads to.
            renames.remove(
                    fileNames.contains(name)
                            ? destination(folder, name).target()
                            : folder.toRealPath().resolve(name));
        }
        for (String name : fileNames) {
            renames.place(name, destination(folder, name).target());
        }
    }

    void discard() {
        staged.forEach(StagingFolder::discard);
    }
}
