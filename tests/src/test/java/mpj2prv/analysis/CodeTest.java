package mpj2prv.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import javax.imageio.ImageIO;
import mpj2prv.support.Product;
import mpj2prv.support.Recordings;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** From lost time to the user's own code. miniAMR ran once without its load balancing, and once with it. */
class CodeTest {
    @TempDir
    static Path folder;

    private static Path cases;

    @BeforeAll
    static void unpack() {
        cases = Recordings.unpackAwkward("code", folder);
        Recordings.unpackAwkward("diagnosis", folder);
    }

    private static Path trace(String name) {
        return cases.resolve(name + ".prv");
    }

    private static Map<String, JsonObject> rows(JsonObject json, String table) {
        return json.getAsJsonObject("tables").getAsJsonArray(table).asList().stream()
                .map(JsonElement::getAsJsonObject)
                .collect(Collectors.toMap(row -> row.get("name").getAsString(), row -> row));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        petsc | 0 | finish_rhs | main > finish_rhs > VecAssemblyBegin | finish_rhs (heat.c:8, through libpetsc
        ../diagnosis/wrapper | 1 | radiation | main > radiation > global_sum | called from radiation (wrap.c:6)
        hot-functions | 0 | chemistry | step > chemistry > kernel | its work in chemistry > kernel,
        lammps-sampled | 1 | LAMMPS_NS::PairLJCut::compute | Verlet::run > LAMMPS_NS::PairLJCut::compute | task 1.1 reaches
        ocean | 0 | physics::mix | MAIN__ > physics::mix | in halo::total (ocean.f90:18)
        grid | 0 | fluid::Grid::relax | main > fluid::Grid::relax | in fluid::sum(double) (grid.cpp:10)
        miniamr | 1 | stencil_calc | driver > stencil_driver > stencil_calc | MPI_Allreduce in check_sum
        miniamr | 2 | on_proc_comm | driver > comm > on_proc_comm | MPI_Waitany in comm
        """)
    void aFindingNamesTheUsersFunctionAndItsPath(String name, int number, String function, String path, String words) {
        JsonObject report = Product.json("report", trace(name));
        JsonObject finding = report.getAsJsonArray("findings").get(number).getAsJsonObject();
        assertThat(finding.get("function").getAsString()).isEqualTo(function);
        assertThat(finding.getAsJsonArray("path").asList().stream()
                        .map(JsonElement::getAsString)
                        .collect(Collectors.joining(" > ")))
                .contains(path);
        assertThat(finding.get("text").getAsString()).contains(words);
        assertThat(Product.json("report", trace(name), "-np", 2)).isEqualTo(report);
    }

    @Test
    void signaturesAreShownOnlyIfAskedFor() {
        assertThat(rows(Product.json("report", trace("grid"), "-by", "sample", "-signatures"), "sample")
                        .keySet())
                .anyMatch(name -> name.startsWith("fluid::Grid<double>::relax(long, std::vector<"));
    }

    /** The times are those that LAMMPS printed for Pair and Neigh. */
    @ParameterizedTest
    @CsvSource({"1, 655, 89", "2, 116, 24"})
    void theProfileAgreesWithTheTimersOfLammps(int task, double pair, double neighbours) {
        Map<String, JsonObject> rows =
                rows(Product.json("report", trace("lammps-sampled"), "-by", "sample", "-tasks", task), "sample");
        Map.of("LAMMPS_NS::PairLJCut::compute", pair, "LAMMPS_NS::NPairHalfBinAtomonlyNewton::build", neighbours)
                .forEach((name, milliseconds) -> assertThat(
                                rows.get(name).get("exclusive").getAsDouble())
                        .isCloseTo(
                                milliseconds * 1e6,
                                within(rows.get(name).get("error").getAsDouble())));
    }

    @Test
    void theProfileOfGromacsAddsUpToItsTimeOutsideMpiAndNamesNoFrameOfTheTracer() {
        JsonObject report = Product.json("report", trace("gromacs-sampled"), "-by", "line");
        Map<String, JsonObject> rows = rows(report, "line");
        assertThat(rows.values().stream()
                        .mapToDouble(row -> row.get("exclusive").getAsDouble())
                        .sum())
                .isCloseTo(
                        report.getAsJsonObject("focus")
                                .getAsJsonObject("useful")
                                .get("total")
                                .getAsDouble(),
                        within(1e3));
        assertThat(rows.keySet()).contains("(tracing)").noneMatch(name -> name.contains("mpitrace"));
        assertThat(report.get("notes").toString()).contains("in which the threads were off their CPUs");
    }

    @Test
    void anAddedLineIsNoChangeAndTheShorterWorkIs() {
        JsonObject json = Product.json("compare", trace("cmpA"), trace("cmpB"));
        assertThat(rows(json, "caller").values())
                .allMatch(row -> Math.abs(row.get("difference").getAsLong()) < 10_000_000);
        assertThat(rows(json, "work")
                        .get("before MPI_Barrier in main (prog.c:8)")
                        .get("difference")
                        .getAsDouble())
                .isCloseTo(-150e6, within(15e6));
        assertThat(Product.run("compare", trace("cmpA"), trace("cmpB"))
                        .assertDone()
                        .out()
                        .split("\n\n")[0])
                .startsWith("B takes 15.2% less time than A")
                .contains("before MPI_Barrier")
                .doesNotContain("halo", "norm");
    }

    @Test
    void sitesThatCannotBeMatchedShareARow() throws IOException {
        Files.copy(trace("cmpB"), trace("more"));
        Files.writeString(
                cases.resolve("more.pcf"),
                Files.readString(cases.resolve("cmpB.pcf")).replace("prog.c:5", "prog.c:8"));
        assertThat(rows(Product.json("compare", trace("cmpA"), trace("more")), "caller")
                        .keySet())
                .containsExactlyInAnyOrder("main (prog.c:*)", "halo (prog.c:3)", "norm (prog.c:4)");
    }

    @Test
    void aSlowerRunCanFailTheComparison() {
        Product.run("compare", trace("miniamr"), trace("balanced"), "-fail-if-slower", "0%")
                .assertDone();
        Product.run("compare", trace("cmpB"), trace("cmpA"), "-fail-if-slower", "20%")
                .assertDone();
        assertThat(Product.run("compare", trace("cmpB"), trace("cmpA"), "-fail-if-slower", "15%", "-np", 2)
                        .assertFailed(1, "slower than A by 17.9")
                        .out())
                .startsWith("B takes 18.0% longer");
        Product.run("compare", trace("cmpB"), trace("cmpA"), "-fail-if-slower", "0.05")
                .assertFailed(2, "such as 5%");
        Product.run("compare", trace("cmpB"), trace("cmpA"), "-fail-if-slower", "5%", "-to", "1s")
                .assertFailed(2, "-iterations");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        account | miniamr | Late senders | 30.8% (2.50 s)
        flame | miniamr | by samples | stencil_calc (47.
        flame | hot-functions | physics | chemistry
        flame | cmpA | halo | before MPI_Barrier
        delay | miniamr | Lost time | Late senders: MPI_Isend
        iterations | miniamr | 80 iterations | 60 ms
        messages | miniamr | Sending task | MB
        """)
    void aFigureHasTheReportsFiguresOnAnyRanks(String kind, String name, String one, String other) throws IOException {
        Path svg = folder.resolve("figure.svg");
        Path png = folder.resolve("figure.png");
        Product.run("report", trace(name), "-figure", kind + "=" + svg, "-figure", kind + "=" + png)
                .assertDone();
        String text = Files.readString(svg);
        assertThat(text).contains(one, other);
        assertThat(ImageIO.read(png.toFile()).getWidth()).isEqualTo(2000);
        Product.run("report", trace(name), "-figure", kind + "=" + svg, "-np", 2)
                .assertDone();
        assertThat(svg).hasContent(text);
    }

    @Test
    void aFigureThatTheTraceCannotSupportIsRefusedAndNoOtherIsWritten() {
        Path svg = folder.resolve("scaling.svg");
        Product.run("report", trace("cmpA"), "-figure", "scaling=" + svg).assertFailed(2, "several runs");
        Product.run(
                        "report",
                        trace("grid"),
                        "-figure",
                        "account=" + svg,
                        "-figure",
                        "messages=" + folder.resolve("m.svg"))
                .assertFailed(1, "no task sends to another");
        assertThat(svg).doesNotExist();
        Product.run("report", trace("miniamr"), trace("balanced"), "-figure", "scaling=" + svg)
                .assertDone();
        assertThat(svg).content().contains("Load balance", "54.1%", "99.6%");
    }

    @Test
    void theViewUnderAFindingShowsItsCulpritAtWork() throws IOException {
        Path svg = folder.resolve("culprit.svg");
        String command = Product.run("report", trace("hot-functions"))
                .out()
                .lines()
                .filter(line -> line.contains("mpj2prv view"))
                .findFirst()
                .orElseThrow();
        Product.run(List.of(command.strip().split(" ")).subList(1, 9), "-o", svg)
                .assertDone();
        assertThat(command).endsWith("-thread 1.2.1");
        assertThat(svg)
                .content()
                .contains("fill='#00a844'>THREAD 1.2.1", ">Running<")
                .doesNotContain("Outside MPI");
    }
}
