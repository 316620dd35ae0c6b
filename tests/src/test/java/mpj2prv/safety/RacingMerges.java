package mpj2prv.safety;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import mpj2prv.benchmarks.Records;
import mpj2prv.internal.runtime.os.Folders;
import mpj2prv.support.BuiltRun;
import mpj2prv.support.Disk;
import mpj2prv.support.Outcome;
import mpj2prv.support.Product;
import mpj2prv.support.Prv;
import mpj2prv.support.Recordings;

/** Races pairs of merges to one name within this JVM, and prints what any pair lost or mixed. */
public final class RacingMerges {
    private RacingMerges() {}

    /** Takes a folder and the number of pairs. */
    public static void main(String[] arguments) throws Exception {
        int faults = 0;
        int pairs = Integer.parseInt(arguments[1]);
        for (int pair = 0; pair < pairs; pair++) {
            Path folder = Files.createDirectory(Path.of(arguments[0], "pair"));
            try {
                race(folder, pair % 2 == 0, pair % 4 >= 2);
            } catch (AssertionError e) {
                faults++;
                System.out.println("pair " + pair + ": " + e.getMessage());
            }
            Folders.remove(folder);
        }
        System.out.println(faults + " faults in " + pairs + " pairs");
        System.exit(faults == 0 ? 0 : 1);
    }

    private static void race(Path folder, boolean overwrite, boolean withEarlier) throws IOException {
        Path output = folder.resolve("output");
        if (withEarlier) {
            Product.merge(run(folder, 3), output.resolve("out.prv"));
        }
        CyclicBarrier together = new CyclicBarrier(2);
        List<CompletableFuture<Outcome>> merges = new ArrayList<>();
        for (int mark = 1; mark <= 2; mark++) {
            List<Object> arguments = List.of(
                    run(folder, mark),
                    "-o",
                    output.resolve("out.prv"),
                    "-no-keep-mpits",
                    overwrite ? "-trace-overwrite" : "-no-trace-overwrite");
            merges.add(CompletableFuture.supplyAsync(
                    () -> Product.runInterrupted("publish", () -> await(together), Map.of(), arguments),
                    work -> new Thread(work).start()));
        }
        merges.forEach(merge -> merge.join().assertDone());
        List<Long> marks = new ArrayList<>();
        for (Path trace : Recordings.files(output, ".prv")) {
            marks.add(markOf(trace));
        }
        assertThat(Folders.names(output)).hasSize(3 * (overwrite ? 1 : withEarlier ? 3 : 2));
        for (long mark = 1; mark <= 2; mark++) {
            boolean inputsKept = Files.exists(folder.resolve("run" + mark + "/TRACE.mpits"));
            assertThat(marks.contains(mark) || inputsKept)
                    .as("run %d has a trace or its inputs", mark)
                    .isTrue();
            assertThat(overwrite || !inputsKept)
                    .as("run %d was merged and deleted", mark)
                    .isTrue();
        }
    }

    /** A run whose mark shows in all three files: as a value, as its label, and as the number of threads. */
    static Path run(Path folder, int mark) throws IOException {
        BuiltRun.Script[] threads = new BuiltRun.Script[mark];
        Arrays.fill(threads, (BuiltRun.Script) out -> out.parameters(mark, 0).put(5, Records.USER_EVENT, 7));
        return new BuiltRun(folder.resolve("run" + mark))
                .symbols("D 7 \"Run\"\nd " + mark + " \"mine\"\n")
                .task(threads)
                .finish();
    }

    /** Fails unless the three files are of one run. */
    static long markOf(Path trace) throws IOException {
        Prv prv = Prv.read(trace);
        assertThat(prv.labelled(7)).as("labels of %s", trace).containsOnly("mine");
        long mark = prv.values(7).get(0);
        assertThat(Disk.beside(trace, ".row")).content().contains("THREAD SIZE " + mark);
        return mark;
    }

    private static void await(CyclicBarrier barrier) {
        try {
            barrier.await(1, TimeUnit.MINUTES);
        } catch (Exception e) {
            throw new AssertionError("the other merge never came", e);
        }
    }
}
