package mpj2prv.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;
import mpj2prv.benchmarks.Workload;
import mpj2prv.internal.analysis.activity.Scope;
import mpj2prv.internal.analysis.activity.TimelineLink;
import mpj2prv.internal.analysis.activity.Vocabulary;
import mpj2prv.internal.analysis.replay.ReplayListener;
import mpj2prv.internal.analysis.report.Analysis;
import mpj2prv.internal.analysis.report.Finding;
import mpj2prv.internal.analysis.report.Question;
import mpj2prv.internal.analysis.report.Report;
import mpj2prv.internal.analysis.report.ReportTables;
import mpj2prv.internal.edit.Disambiguator;
import mpj2prv.internal.formats.paraver.Importer;
import mpj2prv.internal.formats.paraver.TraceFile;
import mpj2prv.internal.merge.models.Models;
import mpj2prv.internal.runtime.diagnostics.Terminal;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.runtime.numbers.NumberRanges;
import mpj2prv.internal.runtime.options.Resources;
import mpj2prv.internal.runtime.ranks.Ranks;
import mpj2prv.internal.trace.CutOptions;
import mpj2prv.internal.trace.Header;
import mpj2prv.internal.trace.segments.Trace;
import mpj2prv.merging.RandomRun;
import mpj2prv.support.Product;
import mpj2prv.support.Prv;
import mpj2prv.support.Recordings;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What must hold for the report of every recording, and of random records. */
class AccountTest {
    private static final long MPI_CALLS = 50_000_001;
    private static final long CALLER_LINE = 80_000_001;

    @TempDir
    static Path folder;

    static Stream<Path> recordings() throws IOException {
        List<Path> traces = new ArrayList<>();
        for (String name : Recordings.names()) {
            Path trace = folder.resolve(name + ".prv");
            Product.run(Recordings.unpack(name, folder), "-o", trace).assertDone();
            traces.add(trace);
        }
        for (String archive : List.of("planted", "diagnosis")) {
            traces.addAll(Recordings.files(Recordings.unpackAwkward(archive, folder), ".prv"));
        }
        return traces.stream();
    }

    private static void assertAccountHolds(Path input, Object... options) {
        JsonObject report = Product.json("report", input, List.of(options));
        JsonObject account = report.getAsJsonObject("account");
        long total = account.get("total").getAsLong();
        long lost = account.getAsJsonArray("losses").asList().stream()
                .mapToLong(loss -> loss.getAsJsonObject().get("time").getAsLong())
                .sum();

        assertThat(account.get("useful").getAsLong() + lost).isEqualTo(total);
        assertThat(Product.json("report", input, List.of(options), "-np", 3)).isEqualTo(report);
        assertThat(!report.getAsJsonArray("findings").isEmpty() || 10 * lost <= total)
                .as("a finding, or a loss of at most a tenth")
                .isTrue();
        for (JsonObject part : List.of(report, report.getAsJsonObject("focus"))) {
            JsonObject efficiency = part.getAsJsonObject("efficiency");
            assertThat(Stream.of("parallel", "loadBalance", "communication").map(efficiency::get))
                    .allMatch(value -> value.isJsonNull() || value.getAsDouble() <= 1);
            if (!efficiency.get("transfer").isJsonNull()) {
                assertThat(Stream.of("loadBalance", "serialisation", "transfer", "io", "offload")
                                .map(efficiency::get)
                                .filter(value -> !value.isJsonNull())
                                .mapToDouble(JsonElement::getAsDouble)
                                .reduce(1, (a, b) -> a * b))
                        .isCloseTo(efficiency.get("parallel").getAsDouble(), within(1e-9));
            }
        }
    }

    @ParameterizedTest
    @MethodSource("recordings")
    void theAccountAddsUpAndEachLinkLeadsToWhatItsTextNames(Path trace) throws IOException {
        assertAccountHolds(trace);

        Prv records = Prv.read(trace);
        TraceFile file = TraceFile.open(trace, Models.roles());
        Header header = file.header();
        Report report = reportOf(file);
        for (Finding finding : report.findings()) {
            assertLeadsTo(
                    finding.text(),
                    finding.view().link(),
                    header,
                    records,
                    !finding.kind().equals("slowIteration"));
            assertThat(finding.view().thread()).startsWith(finding.task() + ".");
            assertThat(finding.text())
                    .containsAnyOf(
                            "task " + finding.task(), "thread " + finding.view().thread());
        }
        new ReportTables(report, true).all().forEach((title, table) -> {
            for (int row = 1; row < table.rows().size(); row++) {
                String name = table.rows().get(row).get(0).strip();
                boolean namesCall = title.equals("Waits") || title.equals("I/O");
                table.linkOf(row).ifPresent(link -> assertRowLeadsTo(title, name, link, header, records, namesCall));
            }
        });
    }

    private static Report reportOf(TraceFile file) {
        List<Report> reports = new ArrayList<>();
        RankContext.run(new Resources(), new Terminal(Map.of(), System.out, System.err), new Ranks(), context -> {
            Trace trace =
                    Disambiguator.apply(Importer.of(file, type -> true, context).trace(), false);
            Header header = trace.definitions().header();
            Scope all = new Scope(header, 0, CutOptions.NO_END, new NumberRanges().chooseTasks(header.tasks()));
            Analysis.run(
                            trace,
                            new Question(
                                    "t",
                                    all,
                                    Vocabulary.STANDARD,
                                    OptionalInt.empty(),
                                    Optional.empty(),
                                    "",
                                    false,
                                    Set.of(Question.Extra.SIZES)),
                            ReplayListener.NONE)
                    .ifPresent(reports::add);
        });
        return reports.get(0);
    }

    private static void assertRowLeadsTo(
            String title, String name, TimelineLink link, Header header, Prv records, boolean namesCall) {
        assertLeadsTo(name, link, header, records, namesCall);
        if (link instanceof TimelineLink.Call call) {
            String thread = header.threadName(call.thread());
            if (title.equals("Waits")) {
                assertThat(name).startsWith("task " + header.taskName(header.taskOf(call.thread())) + " at ");
            } else if (title.equals("Heaviest pairs")) {
                assertThat(records.messages())
                        .as(name)
                        .anyMatch(message -> message.sender().equals(thread)
                                && message.logicalSend() == call.from()
                                && name.equals(taskOf(message.sender()) + " -> " + taskOf(message.receiver())));
            } else if (title.equals("By caller")) {
                lineOf(callAt(records, thread, call.from(), call.to()), records)
                        .ifPresent(line -> assertThat(name).contains(line));
            }
        } else if (link instanceof TimelineLink.Work work && title.equals("Critical path by task")) {
            assertThat(taskOf(header.threadName(work.thread()))).isEqualTo(name);
        } else if (link instanceof TimelineLink.LongestEvent event) {
            assertThat(Objects.requireNonNullElse(records.label(event.type(), event.value()), name))
                    .contains(name);
        }
    }

    private static String taskOf(String thread) {
        return thread.substring(0, thread.lastIndexOf('.'));
    }

    private static void assertLeadsTo(String text, TimelineLink link, Header header, Prv records, boolean namesCall) {
        if (link instanceof TimelineLink.Call call && namesCall) {
            Prv.Event entry = callAt(records, header.threadName(call.thread()), call.from(), call.to());
            assertThat(text)
                    .contains(Objects.requireNonNullElse(
                            records.label(entry.type(), entry.value()), entry.type() + "=" + entry.value()));
            lineOf(entry, records).ifPresent(line -> assertThat(text).contains(line));
        } else if (link instanceof TimelineLink.Pause pause && namesCall) {
            String thread = header.threadName(pause.thread());
            assertThat(records.events())
                    .as(text)
                    .anyMatch(
                            event -> event.row().equals(thread) && event.time() <= pause.from() && event.value() != 0);
            assertThat(records.states())
                    .as(text)
                    .noneMatch(state -> state.row().equals(thread)
                            && state.state() == 1
                            && state.begin() <= pause.from()
                            && state.end() >= pause.to());
        } else if (link instanceof TimelineLink.Work work) {
            assertThat(work.to()).as(text).isBetween(work.from(), records.endTime());
        }
    }

    /** The entry of the last MPI call that begins within that time. */
    private static Prv.Event callAt(Prv records, String thread, long from, long to) {
        return records.events().stream()
                .filter(event -> event.type() >= MPI_CALLS
                        && event.type() < MPI_CALLS + 5
                        && event.value() != 0
                        && event.time() >= from
                        && event.time() < Math.max(to, from + 1)
                        && event.row().equals(thread))
                .reduce((earlier, later) -> later)
                .orElseThrow(() -> new AssertionError("no call of " + thread + " from " + from + " to " + to));
    }

    /** The source line of the call's caller, such as {@code halo.c:25}, unless that is the tracer. */
    private static Optional<String> lineOf(Prv.Event entry, Prv records) {
        return records.events().stream()
                .filter(event -> event.type() == CALLER_LINE
                        && event.time() == entry.time()
                        && event.row().equals(entry.row()))
                .findFirst()
                .map(event -> records.label(CALLER_LINE, event.value()))
                .map(label -> label.split(" ", 2)[0])
                .filter(line -> !line.contains("trace"));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12})
    void theAccountOfRandomRecordsAddsUp(int seed) throws IOException {
        Path run = new RandomRun(seed).write(folder.resolve("run-" + seed));
        long end = Product.json("report", run).get("to").getAsLong();

        assertAccountHolds(run);
        assertAccountHolds(run, "-from", end / 3 + "ns", "-to", end / 2 + "ns");
    }

    /** These are long enough for the replay to be cut into sections. */
    @ParameterizedTest
    @EnumSource(Workload.Pattern.class)
    void theAccountOfAGeneratedRunAddsUp(Workload.Pattern pattern) throws IOException {
        Workload workload = new Workload().tasks(6).steps(1500);
        workload.pattern = pattern;
        workload.threads = 1 + pattern.ordinal() % 3;

        assertAccountHolds(workload.generate(folder.resolve("generated-" + pattern)));
    }
}
