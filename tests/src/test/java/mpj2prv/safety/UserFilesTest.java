package mpj2prv.safety;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import mpj2prv.internal.runtime.os.Folders;
import mpj2prv.support.Disk;
import mpj2prv.support.Product;
import mpj2prv.support.Recordings;
import mpj2prv.support.Started;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A run as users really keep it gives the same bytes as the clean one, or a message that says why it cannot. */
class UserFilesTest {
    @TempDir
    Path folder;

    Path run;
    Path list;
    Path clean;

    @BeforeEach
    void mergeTheCleanRun() throws IOException {
        run = Recordings.unpack("v5-user-api", folder);
        list = run.resolve("TRACE.mpits");
        clean = Product.merge(run, folder.resolve("clean.prv"));
    }

    private void assertSameResult(Object... input) throws IOException {
        Product.run(List.of(input), "-o", folder.resolve("other.prv")).assertDone();
        Disk.assertSameBytes(folder.resolve("other.prv"), clean);
    }

    @Test
    void savedByAnEditor() throws IOException {
        for (String ending : List.of(".mpits", ".sym", ".maps", ".spawn")) {
            for (Path file : Recordings.files(run, ending)) {
                Disk.edit(file, text -> "\uFEFF\r\n" + text.strip().replace("\n", " \r\n\r\n"));
            }
        }
        assertSameResult("-f", list);
    }

    @Test
    void movedToAFolderWithSpacesInItsName() throws IOException {
        Disk.edit(list, text -> text.replace("/set-0", "/my runs/set-0"));
        assertSameResult(Files.move(run, folder.resolve("première run (copy)")));
    }

    @Test
    void withoutItsList() throws IOException {
        Files.delete(list);
        assertSameResult(run);
        assertSameResult(run.resolve("set-0"));
    }

    @Test
    void aCopyIsReadAndDeletedInsteadOfTheOriginalThatItsListNames() throws IOException {
        Disk.edit(list, text -> text.replaceAll("(?m)^.*/set-0", run + "/set-0"));
        Started.start(folder, Map.of(), "cp", "-r", run, "copy").await().assertDone();
        Map<String, String> original = Disk.snapshot(run);

        assertSameResult("-f", folder.resolve("copy/TRACE.mpits"), "-no-keep-mpits");
        assertThat(Disk.snapshot(run)).isEqualTo(original);
        assertThat(Folders.names(folder.resolve("copy")))
                .containsExactly("expected", "extrae.xml", "user_api", "user_api.c");
    }

    @Test
    void staleFilesAreIgnoredWithAListAndOfferedWithout() throws IOException {
        for (Path file : Recordings.files(Recordings.unpack("v5-halo", folder).resolve("set-0"), "")) {
            Files.setLastModifiedTime(
                    Files.copy(file, run.resolve("set-0").resolve(file.getFileName())), FileTime.fromMillis(0));
        }
        assertSameResult(run);
        Files.delete(list);
        Product.run(run, "-o", folder.resolve("x.prv")).assertFailed(1, "2 runs", "-run 1: ", "-run 2: TRACE, 8 tasks");
        assertSameResult(run, "-run", 1);
    }

    @Test
    void aListOfSomeTasksIsRefusedUnlessSalvaged() throws IOException {
        Disk.edit(list, text -> text.lines().findFirst().orElseThrow());
        Product.run(run, "-o", folder.resolve("x.prv"))
                .assertFailed(1, "TRACE.mpits", "no file is named for task 2", "-salvage");
        assertThat(Product.run(run, "-o", folder.resolve("x.prv"), "-salvage")
                        .assertDone()
                        .err())
                .contains("missing-task");
    }
}
