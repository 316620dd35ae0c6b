package mpj2prv.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import mpj2prv.benchmarks.Workload;
import mpj2prv.internal.runtime.os.Folders;
import mpj2prv.support.Disk;
import mpj2prv.support.Outcome;
import mpj2prv.support.Product;
import mpj2prv.support.Started;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

/** A run with much message exchange, and the trace that one rank makes of it. */
abstract class ClusterTest {
    static final Path FIXTURES = Product.ROOT.resolve("tests/fixtures");

    @TempDir
    static Path shared;

    static Path run;
    static Path reference;

    @TempDir
    Path folder;

    @BeforeAll
    static void mergeAlone() throws IOException {
        Workload workload = new Workload().tasks(24).steps(100);
        workload.pattern = Workload.Pattern.ALLTOALL;
        run = workload.generate(shared.resolve("a run"));
        reference = Product.merge(run, shared.resolve("reference.prv"));
    }

    void assertMerged(String name) throws IOException {
        Disk.assertSameBytes(folder.resolve(name), reference);
        assertThat(Folders.names(folder)).noneMatch(file -> file.startsWith("."));
    }

    Outcome command(Object... words) {
        return Started.start(folder, Map.of(), words).await();
    }

    /** The variables that srun gives a task. */
    static Map<String, String> asRank(int rank, int size) {
        return Map.of(
                "SLURM_JOB_ID",
                "7",
                "SLURM_STEP_ID",
                "0",
                "SLURM_PROCID",
                "" + rank,
                "SLURM_STEP_NUM_TASKS",
                "" + size);
    }
}
