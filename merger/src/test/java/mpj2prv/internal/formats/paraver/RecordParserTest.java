package mpj2prv.internal.formats.paraver;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.runtime.options.Resources;
import mpj2prv.internal.runtime.ranks.Ranks;
import mpj2prv.internal.trace.Fold;
import mpj2prv.internal.trace.Roles;
import mpj2prv.internal.trace.Traces;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecordParserTest {
    @TempDir
    Path folder;

    /** A line that ends in a blank takes the parser's plainest path, so the quick ones must agree with it. */
    @Test
    void everyPathGivesTheSameRecordsAndFaults() throws IOException {
        Random random = new Random(1);
        List<String> lines = Stream.generate(() -> line(random)).limit(20_000).toList();
        List<String> quick = read(lines, "\n");
        assertThat(quick).isEqualTo(read(lines, " \n"));
        assertThat(quick).filteredOn(text -> text.startsWith("fault")).hasSizeBetween(1_000, 15_000);
    }

    private static String line(Random random) {
        int thread = random.nextInt(4) == 0 ? 999 + random.nextInt(3) : 1 + random.nextInt(12);
        long cpu = random.nextInt(8) == 0 ? 12_345_678L >> random.nextInt(9) : thread;
        StringBuilder line = new StringBuilder((1 + random.nextInt(2)) + ":" + cpu + ":1:1:" + thread);
        for (int field = random.nextInt(10) == 0 ? random.nextInt(6) : 3; field > 0; field--) {
            line.append(':').append(random.nextLong() >>> random.nextInt(random.nextInt(4) == 0 ? 0 : 32, 64));
        }
        if (random.nextInt(10) == 0) {
            line.setCharAt(random.nextInt(line.length()), ":0-.xj\0".charAt(random.nextInt(7)));
        }
        return line.toString();
    }

    private List<String> read(List<String> lines, String ending) throws IOException {
        Path file = Files.writeString(
                folder.resolve("t.prv"),
                "#Paraver (01/01/2024 at 00:00):9:1(1):1:1(1000:1),0\n" + String.join(ending, lines) + ending);
        List<String> seen = Collections.synchronizedList(new ArrayList<>());
        Fold fold = records -> {
            while (records.next()) {
                seen.add(Arrays.toString(new long[] {
                    records.line(),
                    records.kind(),
                    records.cpu(),
                    records.thread(),
                    records.time(),
                    records.end(),
                    records.value(0)
                }));
            }
        };
        LineChecker faults = new LineChecker() {
            @Override
            public void malformed(long line, String cause) {
                seen.add("fault " + line + " " + cause);
            }

            @Override
            public void stepsBack(long line, long time, long latest) {
                seen.add("step back " + line);
            }
        };
        RankContext.run(
                new Resources(),
                Traces.TERMINAL,
                new Ranks(),
                context -> new ParsedTrace(TraceFile.open(file, new Roles()), context)
                        .dealByTask(() -> fold, Optional.of(faults)));
        return seen.stream().sorted().toList();
    }
}
