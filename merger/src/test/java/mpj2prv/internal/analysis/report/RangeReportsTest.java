package mpj2prv.internal.analysis.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Random;
import java.util.Set;
import mpj2prv.internal.analysis.activity.Scope;
import mpj2prv.internal.analysis.activity.Vocabulary;
import mpj2prv.internal.analysis.replay.ReplayListener;
import mpj2prv.internal.formats.paraver.Importer;
import mpj2prv.internal.formats.paraver.TraceFile;
import mpj2prv.internal.merge.models.Models;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.runtime.options.Resources;
import mpj2prv.internal.runtime.ranks.Multicore;
import mpj2prv.internal.runtime.ranks.Ranks;
import mpj2prv.internal.runtime.text.Json;
import mpj2prv.internal.trace.CutOptions;
import mpj2prv.internal.trace.Header;
import mpj2prv.internal.trace.Traces;
import mpj2prv.internal.trace.clocks.Clocks;
import mpj2prv.internal.trace.segments.Trace;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RangeReportsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8})
    void aRangeGetsTheReportOfAWholeReadingFromAPartOfTheTrace(int seed) throws IOException {
        RandomProgram program = new RandomProgram(new Random(seed), seed > 6);
        TraceFile file = TraceFile.open(Files.writeString(folder.resolve("t.prv"), program.text()), Models.roles());
        Multicore.run(
                1 + seed % 2,
                link -> RankContext.run(
                        new Resources(),
                        Traces.TERMINAL,
                        new Ranks(link),
                        context -> compareRanges(
                                Importer.of(file, type -> true, context).trace(),
                                new Random(seed),
                                seed == 5 || seed == 6)));
    }

    private static void compareRanges(Trace trace, Random random, boolean leavesTaskOut) {
        Header header = trace.definitions().header();
        Scope all = new Scope(header, 0, CutOptions.NO_END, new boolean[] {true, !leavesTaskOut, true, true});
        Question whole = new Question(
                "t",
                all,
                Vocabulary.STANDARD,
                OptionalInt.empty(),
                Optional.empty(),
                "",
                true,
                Set.of(Question.Extra.PATHS, Question.Extra.SIZES));
        Analysis first = Analysis.ofWholeTime(trace, whole, Clocks.ofMessages(trace), ReplayListener.NONE, true);
        first.report();
        Outline outline = first.outline().orElseThrow();
        RangeReports ranges = new RangeReports(trace);
        ranges.report(whole, ReplayListener.NONE);
        for (int i = 0; i < (header.threads() > header.tasks() ? 8 : 25); i++) {
            long from = random.nextLong(header.endTime());
            Question range =
                    whole.of(all.during(from, from + 1 + random.nextLong(header.endTime() >> random.nextInt(3, 12))));
            Optional<Report> ofPart = ranges.report(range, ReplayListener.NONE);
            ofPart.map(report -> report.focus().account())
                    .ifPresent(account -> assertThat(account.losses().stream()
                                    .map(Focus.Lost::time)
                                    .reduce(account.useful(), BigInteger::add))
                            .isEqualTo(account.total()));
            assertThat(json(ofPart))
                    .isEqualTo(json(
                            Analysis.ofWholeTime(trace, range, Clocks.ofMessages(trace), ReplayListener.NONE, false)
                                    .report()));
            outline.replay()
                    .map(replay -> replay.windowFor(range.scope()))
                    .ifPresent(window -> assertThat(Math.min(window.to(), header.endTime()) - window.from())
                            .isLessThan(header.endTime() / 2));
        }
    }

    private static String json(Optional<Report> report) {
        return report.map(known -> Json.of(ReportJson.of(known))).orElse("");
    }
}
