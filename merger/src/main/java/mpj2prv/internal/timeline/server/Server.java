package mpj2prv.internal.timeline.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.security.MessageDigest;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import mpj2prv.internal.analysis.activity.Scope;
import mpj2prv.internal.runtime.cluster.Invitation;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.text.Json;
import mpj2prv.internal.runtime.threads.Budget;
import mpj2prv.internal.runtime.threads.Workers;
import mpj2prv.internal.timeline.draw.Choices;
import mpj2prv.internal.timeline.draw.Configured;
import mpj2prv.internal.timeline.draw.Viewport;
import mpj2prv.internal.timeline.index.IndexKeeper;
import mpj2prv.internal.timeline.index.TraceIndex;
import mpj2prv.internal.timeline.page.Description;
import mpj2prv.internal.timeline.page.Explanation;
import mpj2prv.internal.timeline.page.Page;
import mpj2prv.internal.timeline.page.ReportPanel;
import org.apache.commons.lang3.StringUtils;

/**
 * Serves the page and its questions on the loopback interface. Other users of a login node can reach that too, so every
 * path starts with a secret; and a foreign site could point its own name at it, so the Host header must be local.
 */
public final class Server implements AutoCloseable {
    /** Any port, because a tunnel may use another one. */
    private static final Pattern LOCAL_HOST =
            Pattern.compile("(localhost|127\\.0\\.0\\.1|\\[::1])(:\\d+)?", Pattern.CASE_INSENSITIVE);

    /** A long selection's matrix can take seconds, and frames must not wait for them. */
    private static final int MOST_AT_WORK = 4;

    private static final int SECONDS_PER_REQUEST = 30;
    /** A frame holds its pixels, their runs, and the shares that they are mixed from. */
    private static final int BYTES_PER_PIXEL = 16;
    /** The frame of a large screen must be drawn under any {@code -maxmem}. */
    private static final int LEAST_PIXELS = 4096 * 2160;

    private record Answer(int status, String type, ByteBuffer body) {
        static Answer text(int status, String type, String text) {
            return new Answer(status, type + "; charset=utf-8", ByteBuffer.wrap(text.getBytes(UTF_8)));
        }

        static Answer json(Object value) {
            return text(HttpURLConnection.HTTP_OK, "application/json", Json.compact(value));
        }

        static Answer refusal(int status, String reason) {
            return text(status, "text/plain", reason + "\n");
        }
    }

    private final IndexKeeper keeper;
    private final Choices choices;
    private final ReportService reports;

    private final String root;
    private final HttpServer http;
    /** A connection that stalls keeps its thread, so threads are not what bounds the work. */
    private final ExecutorService threads = Executors.newCachedThreadPool(work -> Workers.daemon("request", work));

    private final int mostPixels;
    /** Every answer takes a share of these while it is made, and a large frame its own number. */
    private final Semaphore pixels;

    /** Port 0 takes any that is free. */
    public Server(IndexKeeper keeper, Choices choices, ReportService reports, Budget budget, int port) {
        this.keeper = keeper;
        this.choices = choices;
        this.reports = reports;
        mostPixels = Budget.clamp(budget.bytes() / BYTES_PER_PIXEL, LEAST_PIXELS, Integer.MAX_VALUE);
        pixels = new Semaphore(mostPixels, true);

        root = "/" + Invitation.newToken() + "/";
        // Otherwise each answer's body waits 40 ms for its header to be acknowledged.
        System.setProperty("sun.net.httpserver.nodelay", "true");
        System.setProperty("sun.net.httpserver.maxReqTime", String.valueOf(SECONDS_PER_REQUEST));
        try {
            http = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0);
        } catch (IOException e) {
            throw Failure.in(
                    "port " + port, "cannot listen there: " + Failure.reason(e), "give another -port, or none");
        }
        http.createContext("/", this::handle);
        http.setExecutor(threads);
        http.start();
        // The ranks begin at once, so that the report is ready by the time the user is.
        keeper.use(this::explanation);
    }

    public int port() {
        return http.getAddress().getPort();
    }

    public String address() {
        return "http://127.0.0.1:" + port() + root;
    }

    private void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            Answer answer = answer(exchange);
            Headers headers = exchange.getResponseHeaders();
            headers.set("Content-Type", answer.type());
            headers.set("Cache-Control", "no-store");
            headers.set("Referrer-Policy", "no-referrer");
            headers.set("X-Content-Type-Options", "nosniff");
            headers.set("X-Frame-Options", "DENY");
            boolean head = exchange.getRequestMethod().equals("HEAD");
            exchange.sendResponseHeaders(
                    answer.status(), head ? -1 : answer.body().limit());
            if (!head) {
                Channels.newChannel(exchange.getResponseBody()).write(answer.body());
            }
        }
    }

    private Answer answer(HttpExchange exchange) {
        String host = exchange.getRequestHeaders().getFirst("Host");
        String path = exchange.getRequestURI().getRawPath();
        if (host == null || !LOCAL_HOST.matcher(host).matches()) {
            return Answer.refusal(HttpURLConnection.HTTP_FORBIDDEN, "Use localhost or 127.0.0.1 as the host.");
        }
        if (!MessageDigest.isEqual(
                root.getBytes(UTF_8), StringUtils.left(path, root.length()).getBytes(UTF_8))) {
            return Answer.refusal(HttpURLConnection.HTTP_FORBIDDEN, "Use the whole address that mpj2prv view printed.");
        }
        if (!List.of("GET", "HEAD").contains(exchange.getRequestMethod())) {
            return Answer.refusal(HttpURLConnection.HTTP_BAD_METHOD, "Only GET is served.");
        }
        try {
            String name = path.substring(root.length());
            if (name.equals("trace")) {
                keeper.refresh();
            }
            Query query = new Query(exchange.getRequestURI());
            return switch (name) {
                case "" -> Answer.text(HttpURLConnection.HTTP_OK, "text/html", Page.html(""));
                case "explanation" ->
                    onceReady(
                            reports.await(keeper.use(this::explanation)),
                            (known, index) -> known.json(index, choices, Description.MOST_NAMES, false));
                case "report" -> report(query);
                case "configuration" ->
                    onceReady(reports.configuration(placeOf(query.text("id"))), (one, index) -> Description.of(one));
                default -> fromIndex(name, query);
            };
        } catch (IllegalArgumentException e) {
            return Answer.refusal(HttpURLConnection.HTTP_BAD_REQUEST, e.getMessage());
        } catch (RuntimeException | OutOfMemoryError e) {
            return Answer.refusal(
                    HttpURLConnection.HTTP_INTERNAL_ERROR, Failure.of(e).getMessage());
        }
    }

    private int placeOf(String id) {
        return IntStream.range(0, choices.configurations.size())
                .filter(place -> Configured.idOf(place).equals(id))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("there is no such configuration"));
    }

    private int pixelsOf(Viewport view) {
        if (view.width() * view.height() > mostPixels) {
            throw new IllegalArgumentException("a picture of so many pixels needs a larger -maxmem");
        }
        return view.width() * view.height();
    }

    private CompletableFuture<Explanation> explanation(TraceIndex index) {
        return reports.explanation(
                index, choices.tasks.chooseTasks(index.definitions().header().tasks()));
    }

    private Answer report(Query query) {
        Scope scope = keeper.use(index -> new Answers(index, choices, query, Optional.empty()).scope());
        return onceReady(
                reports.selection(keeper.use(TraceIndex::edition), scope),
                (report, index) -> new ReportPanel(index, scope::hasThread, report, false).json());
    }

    /** The answer null tells the page to ask again. */
    private <T> Answer onceReady(Optional<T> result, BiFunction<T, TraceIndex, Json.Fields> body) {
        return Answer.json(result.map(ready -> keeper.use(index -> body.apply(ready, index)))
                .orElse(null));
    }

    private Answer fromIndex(String name, Query query) {
        boolean isFrame = name.equals("frame");
        int share = Math.max(mostPixels / MOST_AT_WORK, isFrame ? pixelsOf(query.viewport()) : 0);
        pixels.acquireUninterruptibly(share);
        try {
            return keeper.use(index -> {
                Answers answers = new Answers(index, choices, query, ReportService.ifReady(explanation(index)));
                return isFrame
                        ? new Answer(
                                HttpURLConnection.HTTP_OK,
                                "application/octet-stream",
                                ByteBuffer.wrap(answers.frame().pack()))
                        : answers.json(name)
                                .map(Answer::json)
                                .orElse(Answer.refusal(HttpURLConnection.HTTP_NOT_FOUND, "There is no such page."));
            });
        } finally {
            pixels.release(share);
        }
    }

    @Override
    public void close() {
        http.stop(0);
        threads.shutdown();
    }
}
