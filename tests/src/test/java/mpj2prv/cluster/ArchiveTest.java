package mpj2prv.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import mpj2prv.support.Outcome;
import mpj2prv.support.Product;
import mpj2prv.support.Started;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ArchiveTest extends ClusterTest {
    private Path home;

    @BeforeEach
    void unpack() throws IOException {
        command("tar", "xzf", Product.ROOT.resolve("target/mpj2prv.tar.gz")).assertDone();
        home = Files.move(folder.resolve("mpj2prv"), folder.resolve("moved elsewhere"));
    }

    /** This Java, and every other of version 17 or later that the machine has. */
    static Stream<Path> runtimes() throws IOException {
        Set<Path> homes =
                new TreeSet<>(Set.of(Path.of(System.getProperty("java.home")).toRealPath()));
        for (File other : Objects.requireNonNullElse(new File("/usr/lib/jvm").listFiles(), new File[0])) {
            Path release = other.toPath().resolve("release");
            if (Files.exists(release)
                    && Pattern.compile("JAVA_VERSION=\"(1[7-9]|[2-9]\\d)")
                            .matcher(Files.readString(release))
                            .find()) {
                homes.add(other.toPath().toRealPath());
            }
        }
        return homes.stream();
    }

    @ParameterizedTest
    @MethodSource("runtimes")
    void itMergesWithoutAWordOnEveryRuntime(Path java) throws IOException {
        Path link = Files.createSymbolicLink(folder.resolve("mpi2prv"), home.resolve("bin/mpi2prv"));
        for (List<?> command : List.of(
                List.of(link),
                List.of(link, "-np", 2),
                List.of(link, "-np", 2, "-dev", "niodev"),
                List.of(home.resolve("bin/mpjrun"), "-np", 2))) {
            Outcome outcome = Started.start(
                            folder,
                            Map.of("JAVA_HOME", java.toString()),
                            command,
                            run,
                            "-o",
                            "out.prv.gz",
                            "-maxmem",
                            16)
                    .await();
            assertThat(outcome.assertDone().err()).isEmpty();
            command("gunzip", "-f", "out.prv.gz").assertDone();
            assertMerged("out.prv");
        }
    }

    @Test
    void itLoadsItsNativeLibrariesFromLibAndUnpacksNone() throws IOException {
        Path temporary = Files.createDirectory(folder.resolve("tmp"));
        Path log = folder.resolve("libraries.log");
        Map<String, String> options =
                Map.of("MPJ2PRV_JAVA_OPTIONS", "-Djava.io.tmpdir=tmp -Xlog:library=info:file=libraries.log");

        Started.start(folder, options, home.resolve("bin/mpj2prv"), run, "-o", "out.prv.gz")
                .await()
                .assertDone();
        assertThat(log).content().containsPattern("Loaded library .*/lib/native/\\w+/libjlibdeflate.so");
        Started.start(folder, options, home.resolve("bin/mpj2prv"), "view", "out.prv.gz", "-o", "a.svg")
                .await()
                .assertDone();
        assertThat(log).content().containsPattern("Loaded library .*/lib/native/\\w+/liblz4-java.so");
        assertThat(temporary).isEmptyDirectory();
        assertThat(home.resolve("bin/mpjdaemon")).doesNotExist();
    }

    @Test
    void itCompletesOptions() {
        String script =
                "source \"$0/share/bash-completion/completions/mpj2prv\"; COMP_WORDS=(\"$0/bin/mpj2prv\" \"$@\"); COMP_CWORD=$#; _mpj2prv; echo \"${COMPREPLY[*]}\"";
        assertThat(command("bash", "-c", script, home, "-syn-b").out()).isEqualTo("-syn-by-node -syn-by-task\n");
        assertThat(command("bash", "-c", script, home, "report", "-w").out()).isEqualTo("-weak\n");
    }
}
