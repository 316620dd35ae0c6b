package mpj2prv.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Random;
import java.util.function.Supplier;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.options.Option;
import org.apache.commons.lang3.StringUtils;

final class ViewLatency implements Benchmark {
    private static final int VIEWS = 500;
    private static final int SELECTIONS = 40;
    private static final int SHORTEST_VIEW_NS = 1_000;

    private final Workload workload = new Workload().steps(10_000);
    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private Optional<Path> given = Optional.empty();
    private Random random;
    private long end;
    private int threads;

    @Override
    public String summary() {
        return "Merges a run, builds the index of its trace, and times " + VIEWS
                + " views of random place and zoom, as many searches and rankings, and reports of selections.";
    }

    @Override
    public List<Option> options() {
        List<Option> options = new ArrayList<>(workload.options());
        options.add(Option.valued(
                "-run",
                "FOLDER",
                "use this run, not a generated one",
                text -> given = Optional.of(Path.of(text).toAbsolutePath())));
        return options;
    }

    @Override
    public void run(Path folder) throws IOException {
        Stopwatch stopwatch = new Stopwatch(folder, 3);
        Path run = given.isPresent() ? given.get() : workload.generate(folder.resolve("run"));
        double merge =
                stopwatch.median(List.of(), stopwatch.merge(LAUNCHER, run)).seconds();
        Path index = Path.of(stopwatch.output() + ".index");
        Files.deleteIfExists(index);

        long began = System.nanoTime();
        Process server = new ProcessBuilder(
                        LAUNCHER.toString(), "view", stopwatch.output().toString())
                .redirectError(folder.resolve("last.log").toFile())
                .start();
        try (BufferedReader out = server.inputReader(UTF_8)) {
            String address = out.readLine();
            if (address == null) {
                throw new Failure("view failed; see " + folder.resolve("last.log"));
            }
            double seconds = (System.nanoTime() - began) / 1e9;
            System.out.printf(
                    Locale.ROOT,
                    "merge: %.2f s%nindex: %.2f s (%.1f times the merge), %d MB resident, %d MB on disk (%.0f%% of the trace)%n",
                    merge,
                    seconds,
                    seconds / merge,
                    peakMegabytes(server),
                    Files.size(index) >> 20,
                    100.0 * (double) Files.size(index) / (double) Files.size(stopwatch.output()));
            JsonElement explanation;
            do {
                explanation = json(address + "explanation");
            } while (explanation.isJsonNull());
            System.out.printf(Locale.ROOT, "report: %.2f s later%n", (System.nanoTime() - began) / 1e9 - seconds);
            JsonObject trace = json(address + "trace").getAsJsonObject();
            end = trace.get("to").getAsLong();
            threads = trace.getAsJsonObject("folds")
                    .getAsJsonObject("thread")
                    .get("count")
                    .getAsInt();
            random = new Random(workload.seed);
            time("views", VIEWS, address, this::view);
            time("searches", VIEWS, address, this::search);
            time("rankings", VIEWS, address, this::ranking);
            time("reports of a hundredth", SELECTIONS, address, this::selection);
            System.out.println(peakMegabytes(server) + " MB resident");
        } finally {
            server.destroy();
        }
        Files.delete(index);
        Files.delete(stopwatch.output());
        if (given.isEmpty()) {
            stopwatch.remove(run);
        }
    }

    private void time(String what, int count, String address, Supplier<String> questions) {
        double[] times = new double[count];
        for (int i = 0; i < count; i++) {
            String question = questions.get();
            long began = System.nanoTime();
            get(address + question);
            times[i] = (System.nanoTime() - began) / 1e6;
        }
        Arrays.sort(times);
        System.out.printf(
                Locale.ROOT,
                "%s: half within %.0f ms, 95%% within %.0f ms, all within %.0f ms%n",
                what,
                times[count / 2],
                times[count * 95 / 100],
                times[count - 1]);
    }

    /** Zoom levels are spread evenly. */
    private String range() {
        long length = Math.min(end, (long) (end * Math.pow((double) SHORTEST_VIEW_NS / end, random.nextDouble())));
        long from = random.nextLong(end - length + 1);
        return "from=" + from + "&to=" + (from + length);
    }

    private String anyOf(String... words) {
        return words[random.nextInt(words.length)];
    }

    /** Half of the views show every row. */
    private String view() {
        int rows = random.nextBoolean() ? threads : (int) Math.pow(threads, random.nextDouble());
        return "frame?" + range() + "&firstRow=" + random.nextInt(threads - rows + 1) + "&rows=" + rows + "&colour="
                + anyOf("state", "mpi") + "&sort=" + anyOf("number", "number", "number", "waiting") + "&path="
                + anyOf("false", "true") + "&width=1600&height=900&fold=thread&marks=all&arrows=true&hidden=";
    }

    private String sought() {
        return "search?colour=state&text=" + anyOf("Running", "MPI_", "MPI_Wait", "MPI_Allreduce", "MPI_Init");
    }

    private String search() {
        return sought() + "&order=" + anyOf("next", "previous") + "&from=" + random.nextLong(end) + "&thread="
                + random.nextInt(threads);
    }

    /** Half are of the whole run. */
    private String ranking() {
        return anyOf("waits?", sought() + "&order=longest&thread=-1&") + anyOf(range(), "from=0&to=" + end);
    }

    private String selection() {
        long from = random.nextLong(end - end / 100);
        return "report?from=" + from + "&to=" + (from + end / 100);
    }

    private JsonElement json(String address) {
        return JsonParser.parseString(new String(get(address), UTF_8));
    }

    private byte[] get(String address) {
        HttpResponse<byte[]> answer = client.sendAsync(
                        HttpRequest.newBuilder(URI.create(address)).build(), HttpResponse.BodyHandlers.ofByteArray())
                .join();
        if (answer.statusCode() != HttpURLConnection.HTTP_OK) {
            throw new Failure(address + ": " + new String(answer.body(), UTF_8));
        }
        return answer.body();
    }

    private static long peakMegabytes(Process process) throws IOException {
        String status = Files.readString(Path.of("/proc/" + process.pid() + "/status"));
        return Long.parseLong(
                        StringUtils.substringBetween(status, "VmHWM:", "kB").strip())
                / 1024;
    }
}
