package mpj2prv.viewing;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.io.TempDir;

/**
 * Four tasks on two nodes do ten steps of a millisecond. In each, task 4 sends to task 1 twice, and all meet in a barrier.
 * In the seventh, task 4 works 5 ms longer before it sends.
 */
abstract class OnTenSteps extends InBrowsers {
    static final long STEP = 1_000_000;
    static final long DELAY = 5 * STEP;

    @TempDir
    static Path folder;

    static Pages pages;

    @BeforeAll
    static void start() throws IOException {
        Files.writeString(folder.resolve("steps.pcf"), SmallTrace.MPI_LABELS + """

                EVENT_TYPE
                1 50100004 Communicator in MPI Global OP

                EVENT_TYPE
                0 70000001 Caller at level 1
                VALUES
                3 exchange

                EVENT_TYPE
                0 80000001 Caller line at level 1
                VALUES
                3 42 (solver.c)
                """);
        Files.writeString(
                folder.resolve("steps.row"),
                "LEVEL NODE SIZE 2\nleft\nright\n\nLEVEL THREAD SIZE 4\none\ntwo\nthree\nfour\n");
        List<String> lines = new ArrayList<>();
        long begin = 0;
        for (int step = 1; step <= 10; step++) {
            long sent = begin + 500_000 + (step == 7 ? DELAY : 0);
            long end = sent + 500_000;
            call(lines, 1, begin, begin + 400_000, sent + 100_000, "50000001:2:70000001:3:80000001:3", 3);
            call(lines, 1, sent + 100_000, sent + 100_010, sent + 200_000, "50000001:2", 3);
            call(lines, 4, begin, sent, sent + 50_000, "50000001:1", 4);
            call(lines, 4, sent + 50_000, sent + 50_010, sent + 100_000, "50000001:1", 4);
            lines.add("3:4:1:4:1:%d:%d:1:1:1:1:%d:%d:64:5"
                    .formatted(sent, sent + 50_000, begin + 400_000, sent + 100_000));
            lines.add("3:4:1:4:1:%d:%d:1:1:1:1:%d:%d:64:6"
                    .formatted(sent + 50_010, sent + 100_000, sent + 100_010, sent + 200_000));
            long[] working = {sent + 200_000, begin, begin, sent + 100_000};
            long[] entering = {sent + 400_000, begin + 700_000, begin + 800_000, sent + 300_000};
            for (int task = 1; task <= 4; task++) {
                call(lines, task, working[task - 1], entering[task - 1], end, "50000002:8:50100004:1", 5);
            }
            begin = end;
        }
        lines.sort(Comparator.comparingLong(line -> Long.parseLong(line.split(":")[5])));
        lines.add(0, "#Paraver (01/01/2024 at 00:00):" + begin + "_ns:2(2,2):1:4(1:1,1:1,1:2,1:2),1\nc:1:1:4:1:2:3:4");
        pages = Pages.of(Files.write(folder.resolve("steps.prv"), lines));
    }

    static void call(List<String> lines, int task, long working, long begin, long end, String events, int state) {
        String who = task + ":1:" + task + ":1:";
        lines.add("1:" + who + working + ":" + begin + ":1");
        lines.add("1:" + who + begin + ":" + end + ":" + state);
        lines.add("2:" + who + begin + ":" + events);
        lines.add("2:" + who + end + ":" + events.split(":")[0] + ":0");
    }

    @AfterAll
    static void stop() {
        pages.close();
    }

    static Stream<Named<URI>> pages() {
        return pages.named();
    }
}
