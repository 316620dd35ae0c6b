package mpj2prv.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import mpj2prv.internal.runtime.os.Folders;
import mpj2prv.support.Needs;
import mpj2prv.support.Outcome;
import mpj2prv.support.Product;
import org.junit.jupiter.api.Test;

class SlurmTest extends ClusterTest {
    private static final String SESSION = """
            set -ex
            launch=$1 run=$2
            export MPJ2PRV=$launch/mpj2prv
            srun -N2 -n4 "$MPJ2PRV" "$run" -o srun.prv -stats srun.json
            srun -N2 -n2 --exact "$MPJ2PRV" "$run" -o first.prv & first=$!
            srun -N2 -n2 --exact "$MPJ2PRV" "$run" -o second.prv
            wait $first
            srun -N2 "$MPJ2PRV" report "$run" -v >report-on-two 2>reading
            "$MPJ2PRV" report "$run" | cmp - report-on-two
            grep -q '^rank 1: read [1-9]' reading
            srun -N2 "$MPJ2PRV" diff "$run" srun.prv | cmp - <(echo same)
            srun -N2 "$MPJ2PRV" view "$run" -o on-two.svg
            "$MPJ2PRV" view "$run" -o alone.svg
            cmp alone.svg on-two.svg
            sbatch --wait -N2 "$launch/slurm/merge.sbatch" "$run" -o batch.prv -stats batch.json
            traced=$(sbatch --parsable --wrap "sleep 1; cp -r '$run' traced; exit 3")
            merge=$(MPJ2PRV_SBATCH_OPTIONS=-N2 "$launch/slurm/merge-after" "$traced" traced -o after.prv)
            while [ -n "$(squeue -h -j "$merge")" ]; do sleep 0.2; done
            srun -N2 -n3 "$MPJ2PRV" -f absent.mpits || echo "status $?"
            """;

    /** The shell is fed through a terminal, so the other task's shell ends at once, as it does for a user. */
    private static final String SHELLS_AND_BATCHES = """
            set -ex
            export MPJ2PRV=$1/mpj2prv RUN=$2 MPJ2PRV_JOIN_SECONDS=20
            cat >merge <<'END'
            #!/bin/sh
            exec "$MPJ2PRV" "$RUN" -o "$1.prv" -stats "$1.json"
            END
            chmod +x merge
            in_shell() {
                echo "$2; exit" | script -qec "srun -N2 -n2 $1 --pty bash --norc" /dev/null
            }
            in_shell "" "./merge shell && srun --overlap ./merge nested"
            in_shell --mpi=pmi2 "./merge pmi-shell && srun --overlap --mpi=pmi2 ./merge pmi-nested"
            script -qec "srun -N2 -n2 --pty ./merge pty-tasks" /dev/null </dev/null

            printf '#!/bin/sh\\n./merge batch && srun ./merge batch-step\\n' >batch
            srun -N2 -n2 --mpi=pmi2 sh -c '[ $SLURM_PROCID = 0 ] || sbatch -N2 -n2 batch'
            while [ -n "$(squeue -h)" ]; do sleep 0.2; done
            sbatch --wait -N1 -n2 -c1 --wrap "./merge two-tasks"
            """;

    /** The script asks the page's questions, since only its network reaches the server. */
    private static final String SERVING_AND_EXPORTING = """
            set -ex
            mpj2prv=$1/mpj2prv run=$2
            ask() {
                exec 3<>/dev/tcp/127.0.0.1/8123
                printf 'GET /%s HTTP/1.0\\r\\nHost: localhost\\r\\n\\r\\n' "$(cut -d/ -f4- address)$1" >&3
                tail -n 1 <&3
            }
            answers() {
                : >address
                "$@" "$mpj2prv" view "$run" -port 8123 >address & server=$!
                until [ -s address ]; do kill -0 $server; sleep 0.2; done
                for question in explanation 'report?from=1000&to=9000000000&tasks=3-20'; do
                    until ask "$question" | grep -vx null; do kill -0 $server; done
                done
                kill $server
                wait $server || true
            }
            answers env >alone
            answers srun -N2 >on-two
            for ending in parquet pftrace; do srun -N2 "$mpj2prv" "$run" -o "run.$ending" -stats "$ending.json"; done
            """;

    @Test
    void twoNodesServeTheReportsOfOneAndExportTogether() throws IOException {
        List.of("slurmctld", "slurmd", "srun", "munged").forEach(Needs::program);
        inSlurm(SERVING_AND_EXPORTING).assertDone();

        assertThat(Files.readAllLines(folder.resolve("on-two")))
                .hasSize(2)
                .allMatch(answer -> answer.contains("Load balance"))
                .isEqualTo(Files.readAllLines(folder.resolve("alone")));
        for (String ending : List.of("parquet", "pftrace")) {
            assertThat(folder.resolve("run." + ending)).exists();
            assertThat(threadsByRank(ending + ".json")).hasSize(2);
        }
        assertThat(Folders.names(folder)).noneMatch(file -> file.startsWith("."));
    }

    /** The script gets the launchers' folder and the run. */
    private Outcome inSlurm(String script) {
        return command(
                Needs.privateNetwork(),
                FIXTURES.resolve("with-slurm"),
                "bash",
                "-c",
                script,
                "-",
                Product.LAUNCHER.getParent(),
                run);
    }

    @Test
    void shellsAndBatchScriptsMergeAloneAndTheirStepsTogether() throws IOException {
        List.of("slurmctld", "slurmd", "srun", "munged", "script").forEach(Needs::program);
        inSlurm(SHELLS_AND_BATCHES).assertDone();

        for (String alone : List.of("shell", "pmi-shell", "batch", "two-tasks")) {
            assertMerged(alone + ".prv");
            assertThat(threadsByRank(alone + ".json")).as(alone).hasSize(1);
        }
        for (String together : List.of("nested", "pmi-nested", "pty-tasks", "batch-step")) {
            assertMerged(together + ".prv");
            assertThat(threadsByRank(together + ".json")).as(together).hasSize(2);
        }
        assertThat(threadsByRank("two-tasks.json"))
                .containsExactly(Math.min(2, Runtime.getRuntime().availableProcessors()));
    }

    private List<Integer> threadsByRank(String statistics) throws IOException {
        return JsonParser.parseString(Files.readString(folder.resolve(statistics)))
                .getAsJsonObject()
                .getAsJsonArray("ranks")
                .asList()
                .stream()
                .map(rank -> rank.getAsJsonObject().get("threads").getAsInt())
                .toList();
    }

    @Test
    void srunAndTheShippedScriptsMergeOnTwoNodes() throws IOException {
        List.of("slurmctld", "slurmd", "srun", "munged").forEach(Needs::program);
        Outcome outcome = inSlurm(SESSION);

        assertThat(outcome.assertDone().out()).endsWith("status 1\n");
        assertThat(outcome.err()).containsOnlyOnce("mpj2prv: error: absent.mpits");
        for (String name : List.of("srun", "first", "second", "batch", "after")) {
            assertMerged(name + ".prv");
        }
        int wholeNode = Math.min(2, Runtime.getRuntime().availableProcessors());
        assertThat(threadsByRank("srun.json")).containsExactly(1, 1, 1, 1);
        assertThat(threadsByRank("batch.json")).containsExactly(wholeNode, wholeNode);
    }

    @Test
    void theScalingBenchmarkSubmitsItsMerges() throws IOException {
        List.of("slurmctld", "slurmd", "srun", "munged", "time").forEach(Needs::program);
        command(
                        Needs.privateNetwork(),
                        FIXTURES.resolve("with-slurm"),
                        Path.of(System.getProperty("java.home"), "bin", "java"),
                        "-Djava.awt.headless=true",
                        "-Dproject.root=" + Product.ROOT,
                        "-cp",
                        System.getProperty("java.class.path"),
                        "mpj2prv.benchmarks.Benchmarks",
                        "scaling",
                        folder,
                        List.of("-tasks", "4", "-steps", "20", "-threads", "1", "-repeat", "1", "-sbatch", "--time=5"),
                        List.of("-work-ranks", "1,2"))
                .assertDone();

        List<String> rows = Files.readAllLines(folder.resolve("scaling.csv"));
        int sent = List.of(rows.get(0).split(",", -1)).indexOf("sent_bytes");
        assertThat(rows.stream().skip(1).map(row -> row.split(",", -1)))
                .extracting(row -> row[0] + ", ranks " + row[2] + ", tasks " + row[4], row -> !row[sent].equals("0"))
                .containsExactly(
                        tuple("strong, ranks 1, tasks 4", false),
                        tuple("strong, ranks 2, tasks 4", true),
                        tuple("weak, ranks 1, tasks 2", false),
                        tuple("weak, ranks 2, tasks 4", true));
        assertThat(folder.resolve("strong.png")).isNotEmptyFile();
        assertThat(folder.resolve("weak.png")).isNotEmptyFile();
    }
}
