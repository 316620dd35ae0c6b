package mpj2prv.internal.timeline.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.net.URI;
import java.net.URLDecoder;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import mpj2prv.internal.timeline.draw.Viewport;

/** The parameters of a request. A missing or malformed one is an {@link IllegalArgumentException}. */
final class Query {
    private final Map<String, String> values = new HashMap<>();

    Query(URI address) {
        for (String pair : Objects.requireNonNullElse(address.getRawQuery(), "").split("&", -1)) {
            String[] parts = pair.split("=", 2);
            values.put(parts[0], parts.length == 2 ? URLDecoder.decode(parts[1], UTF_8) : "");
        }
    }

    String text(String name) {
        if (!values.containsKey(name)) {
            throw new IllegalArgumentException("the parameter " + name + " is missing");
        }
        return values.get(name);
    }

    String text(String name, String otherwise) {
        return values.getOrDefault(name, otherwise);
    }

    long time(String name) {
        return Long.parseLong(text(name));
    }

    int number(String name) {
        return Integer.parseInt(text(name));
    }

    long[] numbers(String name) {
        return Arrays.stream(text(name).split(",", -1))
                .filter(key -> !key.isEmpty())
                .mapToLong(Long::parseLong)
                .toArray();
    }

    LongSet keys(String name) {
        return new LongOpenHashSet(numbers(name));
    }

    Viewport viewport() {
        return new Viewport(
                time("from"), time("to"), number("firstRow"), number("rows"), number("width"), number("height"));
    }
}
