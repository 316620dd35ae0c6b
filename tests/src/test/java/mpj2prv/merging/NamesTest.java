package mpj2prv.merging;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import mpj2prv.benchmarks.Records;
import mpj2prv.support.BuiltRun;
import mpj2prv.support.Disk;
import mpj2prv.support.Product;
import mpj2prv.support.Prv;
import mpj2prv.support.Recordings;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Functions, lines and labels, where the run or the program gives less than a debug build would. */
class NamesTest {
    private static final int CALLER = 70_000_001;
    private static final int CALLER_LINE = 80_000_001;
    private static final int USER_FUNCTION = 60_000_019;

    @TempDir
    Path folder;

    private String warnings(Path run, Object... options) {
        return Product.run(run, "-o", folder.resolve("out.prv"), List.of(options))
                .assertDone()
                .err();
    }

    private Prv merged() throws IOException {
        return Prv.read(folder.resolve("out.prv"));
    }

    private static List<Long> sitesOf(Prv trace, String row) {
        return trace.events().stream()
                .filter(event -> event.type() == CALLER_LINE && event.row().equals(row))
                .map(Prv.Event::value)
                .toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"no-line-info", "no-line-info-stripped"})
    void callSitesWithoutLinesStayApartAndAreTheSameInEveryTask(String name) throws IOException {
        Path run = Recordings.unpackAwkward(name, folder);
        String warnings = warnings(run);

        assertThat(Set.copyOf(merged().labelled(CALLER_LINE)))
                .hasSize(8)
                .allMatch(label -> label.startsWith("sites+0x"));
        assertThat(sitesOf(merged(), "1.1.1")).hasSize(18).isEqualTo(sitesOf(merged(), "1.2.1"));
        if (name.endsWith("stripped")) {
            assertThat(warnings).contains("unresolved-address: 8 ", "is stripped", "-e");
        } else {
            assertThat(warnings).isEmpty();
            assertThat(Set.copyOf(merged().labelled(CALLER_LINE)))
                    .filteredOn(label -> label.contains(" in exchange "))
                    .hasSize(3);
            assertThat(merged().labelled(CALLER)).containsOnly("exchange", "agree", "main");
        }
        Disk.assertSameBytes(Product.merge(run, folder.resolve("three.prv"), "-np", 3), folder.resolve("out.prv"));
    }

    @Test
    void aKilledRunPointsToMinusEWhichBringsItsNamesBack() throws IOException {
        Path run = Recordings.unpackAwkward("killed-names", folder);

        assertThat(warnings(run, "-salvage")).containsPattern("unresolved-address: 2 .* with -e");
        assertThat(warnings(run, "-salvage", "-e", run.resolve("uf"))).doesNotContain("unresolved", "changed");
        assertThat(merged().labelled(USER_FUNCTION)).containsOnly("End", "stepa_", "stepb_");
    }

    @Test
    void aKilledRunOfAMovableProgramSaysWhyMinusECannotHelp() throws IOException {
        Path run = Recordings.unpackAwkward("no-line-info", folder);
        for (Path maps : Recordings.files(run, ".maps")) {
            Files.delete(maps);
        }
        assertThat(warnings(run, "-e", run.resolve("sites"))).contains("unresolved-address: 16 ", "no memory maps");
    }

    @Test
    void inputsStayWhileASecondTryCouldDoBetter() throws IOException {
        Path unresolved = Recordings.unpack("v5-user-api", folder);
        Files.delete(unresolved.resolve("user_api"));
        Path guessed = new BuiltRun(folder.resolve("guessed"))
                .task(out -> out.parameters(43, 0).put(5, 60_000, 1))
                .finish();
        Map<String, Path> runs = Map.of(
                "unresolved-address", unresolved,
                "guessed-release", guessed);

        for (Map.Entry<String, Path> run : runs.entrySet()) {
            Map<String, String> before = Disk.snapshot(run.getValue());
            assertThat(warnings(run.getValue(), "-no-keep-mpits")).contains("the inputs are kept", run.getKey());
            assertThat(Disk.snapshot(run.getValue())).isEqualTo(before);
        }
    }

    @Test
    void anotherBuildOfTheProgramIsNoticed() throws IOException {
        Path run = Recordings.unpackAwkward("no-line-info", folder);
        Path program = run.resolve("sites");
        byte[] bytes = Files.readAllBytes(program);

        // As when a function near the start has grown a little.
        Disk.overwrite(program, 0x1210, Arrays.copyOfRange(bytes, 0x1200, 0x1330));
        assertThat(warnings(run, "-no-keep-mpits"))
                .contains("changed-program: 1 ", "return addresses follow no call", "the inputs are kept");

        Files.write(program, bytes);
        assertThat(warnings(run)).isEmpty();
        assertThat(warnings(
                        run,
                        "-e",
                        Files.copy(
                                Path.of("/bin/bash"),
                                Files.createDirectory(folder.resolve("new")).resolve("sites"))))
                .contains("changed-program: 1 ", "another size");
    }

    @Test
    void aProgramThatWasWrittenAfterOrDuringTheRunIsNoticed() throws IOException {
        Path run = Recordings.unpackAwkward("no-line-info", folder);
        Path program = run.resolve("sites");
        for (String ending : List.of(".maps", ".sym")) {
            for (Path file : Recordings.files(run, ending)) {
                Disk.edit(file, text -> text.replace("/home/user/run/sites", program.toString()));
            }
        }
        assertThat(warnings(run)).isEmpty();

        Files.setLastModifiedTime(program, FileTime.from(Instant.now().plusSeconds(60)));
        assertThat(warnings(run)).contains("changed-program", "written after the run");

        for (Path file : Recordings.files(run, ".maps")) {
            Disk.edit(file, text -> text.replace(program.toString(), program + " (deleted)"));
        }
        assertThat(warnings(run)).contains("changed-program", "replaced during the run");
    }

    @Test
    void labelsAreBytes() throws IOException {
        Path run = new BuiltRun(folder.resolve("run"))
                .task(out -> out.parameters(1, 0).put(5, Records.USER_EVENT, 7))
                .finish();
        String latin = "Iteraci\u00f3n";
        String unicode = new String("\u00c5ngstr\u00f6m \u00e0".getBytes(UTF_8), ISO_8859_1);
        Files.writeString(run.resolve("TRACE.sym"), "D 7 \"" + latin + "\"\nd 1 \"" + unicode + "\"\n", ISO_8859_1);
        String list = Files.readString(run.resolve("TRACE.mpits")).strip() + " " + latin + "\n";
        Files.writeString(run.resolve("TRACE.mpits"), list, ISO_8859_1);
        Path extra = Files.writeString(folder.resolve("extra"), "EVENT_TYPE\n0 8 m\u00e1s", ISO_8859_1);

        Product.runWith(Map.of("EXTRAE_LABELS", extra.toString()), run, "-o", folder.resolve("out.prv"))
                .assertDone();

        assertThat(folder.resolve("out.pcf")).content(ISO_8859_1).contains(latin + "\n", unicode + "\n", "m\u00e1s");
        assertThat(folder.resolve("out.row")).content(ISO_8859_1).contains(latin);
    }

    @Test
    void whatParaverWillNotShowIsSaidOnce() throws IOException {
        Path run = new BuiltRun(folder.resolve("run"))
                .symbols("D 7 \"Key\"\nd 2147483647 \"shown\"\nd 2147483648 \"not\"\nd 5000000000 \"nor\"\n")
                .task(out -> out.put(5, 40_000_023, 65_535))
                .task(out -> {})
                .finish();

        assertThat(warnings(run))
                .containsOnlyOnce("unshown-label: 2 ")
                .contains("type 7")
                .doesNotContain("too-many");
        assertThat(warnings(run, "-task-view")).containsOnlyOnce("too-many-objects: 65536 ");
        assertThat(warnings(run, "-task-view", "-tasks", 1)).doesNotContain("too-many");
    }

    @Test
    void codePastEverySymbolHasNoFunctionName() throws IOException {
        Path run = Recordings.unpackAwkward("stripped-library", folder);
        warnings(run);

        assertThat(folder.resolve("out.pcf")).content().doesNotContain("never_called");
        assertThat(merged().labelled(CALLER_LINE)).anyMatch(label -> label.startsWith("libsolver.so+0x113f ["));
        for (Path input : List.of(run, folder.resolve("out.prv"))) {
            JsonObject finding = Product.json("report", input)
                    .getAsJsonArray("findings")
                    .get(0)
                    .getAsJsonObject();
            assertThat(finding.get("function").getAsString()).isEqualTo("advance");
            assertThat(finding.toString()).contains("MPI_Allreduce in advance (app.c:3, through libsolver.so+0x113f)");
        }
    }

    @ParameterizedTest
    @CsvSource({"no-line-info, '\\w+ \\(\\w+\\+0x\\p{XDigit}+\\)'", "no-line-info-stripped, '\\w+\\+0x\\p{XDigit}+'"})
    void aSiteWithoutALineNamesItsFunctionOnceOrNotAtAll(String name, String form) {
        JsonObject report = Product.json("report", Recordings.unpackAwkward(name, folder), "-by", "caller");

        assertThat(report.getAsJsonObject("tables").getAsJsonArray("caller"))
                .isNotEmpty()
                .allSatisfy(
                        site -> assertThat(site.getAsJsonObject().get("name").getAsString())
                                .matches(form));
    }
}
