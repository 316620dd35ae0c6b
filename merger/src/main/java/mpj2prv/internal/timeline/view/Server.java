package mpj2prv.internal.timeline.view;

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
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.regex.Pattern;
import mpj2prv.internal.runtime.base.Budget;
import mpj2prv.internal.runtime.base.Failure;
import mpj2prv.internal.runtime.base.Json;
import mpj2prv.internal.runtime.base.Workers;
import mpj2prv.internal.timeline.index.IndexKeeper;
import mpj2prv.internal.timeline.index.TraceIndex;
import mpj2prv.internal.timeline.index.Window;
import org.apache.commons.lang3.StringUtils;

/**
 * Serves the page and its questions on the loopback interface. Other users of a login node can reach that too, so every
 * path starts with a secret; and a foreign site could point its own name at it, so the Host header must be local.
 */
public final class Server implements AutoCloseable {
    /** Any port, because a tunnel may use another one. */
    private static final Pattern LOCAL_HOST =
            Pattern.compile("(localhost|127\\.0\\.0\\.1|\\[::1])(:\\d+)?", Pattern.CASE_INSENSITIVE);

    private static final int TOKEN_BYTES = 16;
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

        static Answer json(String text) {
            return text(HttpURLConnection.HTTP_OK, "application/json", text);
        }

        static Answer refusal(int status, String reason) {
            return text(status, "text/plain", reason + "\n");
        }
    }

    private final IndexKeeper keeper;
    private final Choices choices;

    private final String root;
    private final HttpServer http;
    /** A connection that stalls keeps its thread, so threads are not what bounds the work. */
    private final ExecutorService threads = Executors.newCachedThreadPool(work -> Workers.daemon("request", work));

    private final int mostPixels;
    /** Every answer takes a share of these while it is made, and a large frame its own number. */
    private final Semaphore pixels;

    /** Port 0 takes any that is free. */
    public Server(IndexKeeper keeper, Choices choices, Budget budget, int port) {
        this.keeper = keeper;
        this.choices = choices;
        mostPixels = Budget.clamp(budget.bytes() / BYTES_PER_PIXEL, LEAST_PIXELS, Integer.MAX_VALUE);
        pixels = new Semaphore(mostPixels, true);

        byte[] token = new byte[TOKEN_BYTES];
        new SecureRandom().nextBytes(token);
        root = "/" + HexFormat.of().formatHex(token) + "/";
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
            int share = Math.max(mostPixels / MOST_AT_WORK, name.equals("frame") ? pixelsOf(viewport(query)) : 0);
            pixels.acquireUninterruptibly(share);
            try {
                return keeper.use(index -> answer(name, query, index));
            } finally {
                pixels.release(share);
            }
        } catch (IllegalArgumentException e) {
            return Answer.refusal(HttpURLConnection.HTTP_BAD_REQUEST, e.getMessage());
        } catch (RuntimeException | OutOfMemoryError e) {
            return Answer.refusal(
                    HttpURLConnection.HTTP_INTERNAL_ERROR, Failure.of(e).getMessage());
        }
    }

    private int pixelsOf(Viewport view) {
        if (view.width() * view.height() > mostPixels) {
            throw new IllegalArgumentException("a picture of so many pixels needs a larger -maxmem");
        }
        return view.width() * view.height();
    }

    private Answer answer(String name, Query query, TraceIndex index) {
        return switch (name) {
            case "" -> Answer.text(HttpURLConnection.HTTP_OK, "text/html", Page.html(""));
            case "trace" ->
                Answer.json(Json.compact(out -> {
                    Window whole = new Window(
                            0, Choices.lastTime(index), 0, index.shape().threads() - 1);
                    Description.write(
                            out.beginObject(), index, choices, Colouring.all(index), whole, Description.MOST_NAMES);
                    out.endObject();
                }));
            case "frame" ->
                new Answer(
                        HttpURLConnection.HTTP_OK,
                        "application/octet-stream",
                        ByteBuffer.wrap(frame(query, index).pack()));
            case "bars" ->
                Answer.json(Picks.bars(
                        index,
                        rows(query, index),
                        new Picks.Pixel(viewport(query), query.time("grain"), query.number("rgb")),
                        colouring(query, index),
                        query.keys("hidden")));
            case "search" -> Answer.json(search(query, index));
            case "events" -> Answer.json(Picks.events(index, query.number("thread"), query.time("time")));
            case "selection" -> Answer.json(Selection.json(index, rows(query, index), viewport(query)));
            default -> Answer.refusal(HttpURLConnection.HTTP_NOT_FOUND, "There is no such page.");
        };
    }

    private static Viewport viewport(Query query) {
        return new Viewport(
                query.time("from"),
                query.time("to"),
                query.number("firstRow"),
                query.number("rows"),
                query.number("width"),
                query.number("height"));
    }

    private Frame frame(Query query, TraceIndex index) {
        Frame frame =
                new Frame(index, rows(query, index), viewport(query), colouring(query, index), query.keys("hidden"));
        if (Boolean.parseBoolean(query.text("arrows"))) {
            frame.addArrows();
        }
        frame.addMarks(Choices.markedLayers(index, query.text("marks")));
        return frame;
    }

    private String search(Query query, TraceIndex index) {
        return Search.of(index, choices.rows(index, Fold.THREAD), colouring(query, index), query.text("text"))
                .map(search -> search.json(
                        switch (query.text("order")) {
                            case "longest" -> search.longest(query.time("from"), query.time("to"));
                            case "next" -> search.step(query.time("from"), query.number("thread"), true);
                            case "previous" -> search.step(query.time("from"), query.number("thread"), false);
                            default -> throw new IllegalArgumentException("expected longest, next or previous");
                        }))
                .orElse("null");
    }

    private RowMap rows(Query query, TraceIndex index) {
        return choices.rows(index, Fold.named(query.text("fold")));
    }

    private static Colouring colouring(Query query, TraceIndex index) {
        return Colouring.named(index, query.text("colour"));
    }

    @Override
    public void close() {
        http.stop(0);
        threads.shutdown();
    }
}
