package mpj2prv.safety;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import mpj2prv.internal.merge.models.Models;
import mpj2prv.internal.merge.translate.EventEntry;
import mpj2prv.support.Outcome;
import mpj2prv.support.Product;
import mpj2prv.support.Recordings;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Damaged files give a valid result or a clear refusal. MPJ2PRV_MUTATIONS sets the number of cases. */
class MutationTest {
    private static final int CASES = Integer.parseInt(System.getenv().getOrDefault("MPJ2PRV_MUTATIONS", "600"));
    private static final List<String> RUNS = List.of(
            "v5-p2p",
            "v5-spawn",
            "v5-user-api",
            "v5-communicators",
            "v5-hybrid-new-omp",
            "v5-sampling",
            "v5-circular",
            "v5-virtual-threads",
            "v5-system-calls",
            "v4-burst",
            "v3-counters");
    private static final List<String> ENDINGS =
            List.of(".mpit", ".mpit", ".mpit", ".mpits", ".sym", ".maps", ".spawn", "default.prv");
    private static final long[] EXTREMES = {
        0,
        1,
        2,
        -1,
        -2,
        999_999,
        Integer.MAX_VALUE,
        Integer.MIN_VALUE,
        1L << 32,
        1L << 52,
        Long.MAX_VALUE,
        Long.MIN_VALUE
    };
    private static final List<List<String>> OPTIONS = List.of(
            List.of(),
            List.of("-salvage"),
            List.of("-salvage"),
            List.of("-salvage", "-task-view"),
            List.of("-salvage", "-repair-clocks"),
            List.of("-salvage", "-from", "1us", "-absolute-counters"));
    private static final List<EventEntry> ROWS = Models.catalog().rows();

    @TempDir
    Path folder;

    @Test
    void nothingCrashesHangsOrPassesWithAFaultyTrace() throws IOException {
        List<Path> runs =
                RUNS.stream().map(name -> Recordings.unpack(name, folder)).toList();
        List<String> faults = new ArrayList<>();
        int[] byStatus = new int[2];
        for (int seed = 0; seed < CASES; seed++) {
            SplittableRandom random = new SplittableRandom(seed);
            Path run = runs.get(random.nextInt(runs.size()));
            List<Path> files = List.of();
            while (files.isEmpty()) {
                files = Recordings.files(run, ENDINGS.get(random.nextInt(ENDINGS.size())));
            }
            Path file = files.get(random.nextInt(files.size()));
            byte[] original = Files.readAllBytes(file);
            byte[] bytes = original;
            for (int left = 1 + random.nextInt(3); left > 0 && bytes.length > 0; left--) {
                bytes = mutate(bytes, file.toString().endsWith(".mpit"), random);
            }
            Files.write(file, bytes);
            try {
                byStatus[Assertions.assertTimeoutPreemptively(Duration.ofMinutes(2), () -> use(run, file, random))]++;
            } catch (AssertionError e) {
                faults.add("seed " + seed + ", " + folder.relativize(file) + ": " + e.getMessage());
            }
            Files.write(file, original);
        }
        assertThat(faults).isEmpty();
        assertThat(Math.min(byStatus[0], byStatus[1]))
                .as("both outcomes are common")
                .isGreaterThan(CASES / 20);
    }

    private int use(Path run, Path file, SplittableRandom random) throws IOException {
        if (file.toString().endsWith(".prv")) {
            assertClean(Product.run("report", file));
            assertClean(Product.run("diff", file, file));
            return assertClean(Product.run("check", file));
        }
        Path trace = folder.resolve("out.prv");
        Files.deleteIfExists(trace);
        int status = assertClean(Product.run(run, "-o", trace, OPTIONS.get(random.nextInt(OPTIONS.size()))));
        if (status == 0) {
            Product.run("check", "-strict", trace).assertDone();
        } else {
            assertThat(trace).doesNotExist();
        }
        return status;
    }

    private static int assertClean(Outcome outcome) {
        assertThat(outcome.err()).doesNotContain("internal error", "out of memory");
        assertThat(outcome.status()).isIn(0, 1);
        return outcome.status();
    }

    private static byte[] mutate(byte[] original, boolean records, SplittableRandom random) {
        byte[] bytes = original.clone();
        // The start of a file holds its definitions, so it gets more than its share.
        int at = random.nextInt(random.nextBoolean() ? bytes.length : Math.min(bytes.length, 2_500));
        int end = Math.min(bytes.length, at + 1 + random.nextInt(300));
        long extreme = EXTREMES[random.nextInt(EXTREMES.length)];
        switch (random.nextInt(8)) {
            case 0 -> bytes[at] ^= (byte) (1 << random.nextInt(8));
            case 1 -> bytes = Arrays.copyOf(bytes, at);
            case 2 -> bytes = splice(bytes, at, end, random.nextBoolean() ? new byte[0] : new byte[end - at]);
            case 3 -> bytes = splice(bytes, at, at, Arrays.copyOfRange(bytes, at, end));
            case 4 -> {
                byte[] noise = new byte[end - at];
                random.nextBytes(noise);
                bytes = splice(bytes, at, end, noise);
            }
            default ->
                bytes = records
                        ? changeField(bytes, at / 112 * 112, extreme, random)
                        : changeNumber(bytes, at, extreme);
        }
        return bytes;
    }

    private static byte[] changeField(byte[] bytes, int record, long value, SplittableRandom random) {
        if (record + 112 <= bytes.length) {
            ByteBuffer buffer = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
            switch (random.nextInt(3)) {
                case 0 -> buffer.putInt(record + 4 * random.nextInt(10), (int) value);
                case 1 -> buffer.putLong(record + 8 * random.nextInt(6), value);
                default ->
                    buffer.putInt(
                            record + 104, ROWS.get(random.nextInt(ROWS.size())).input());
            }
        }
        return bytes;
    }

    private static byte[] changeNumber(byte[] bytes, int from, long value) {
        Matcher number = Pattern.compile("\\d+").matcher(new String(bytes, StandardCharsets.ISO_8859_1));
        return number.find(from)
                ? splice(
                        bytes,
                        number.start(),
                        number.end(),
                        String.valueOf(value).getBytes(UTF_8))
                : bytes;
    }

    private static byte[] splice(byte[] bytes, int from, int to, byte[] instead) {
        return ByteBuffer.allocate(bytes.length - (to - from) + instead.length)
                .put(bytes, 0, from)
                .put(instead)
                .put(bytes, to, bytes.length - to)
                .array();
    }
}
