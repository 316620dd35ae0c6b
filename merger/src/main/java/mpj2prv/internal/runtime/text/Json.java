package mpj2prv.internal.runtime.text;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import java.util.LinkedHashMap;
import java.util.Optional;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** JSON from plain values: numbers, texts, arrays, lists, maps, records and {@link Fields}. */
public final class Json {
    /** An object whose fields keep the order in which they were added. */
    public static final class Fields extends LinkedHashMap<String, Object> {
        /** A stream becomes an array, and an empty optional becomes null. */
        public Fields with(String name, Object value) {
            Object plain = value instanceof Optional<?> optional ? optional.orElse(null) : value;
            put(name, plain instanceof Stream<?> stream ? stream.toList() : plain);
            return this;
        }

        public Fields withAll(Fields more) {
            putAll(more);
            return this;
        }
    }

    private static final Gson COMPACT = new GsonBuilder().serializeNulls().create();

    private static final Gson INDENTED =
            COMPACT.newBuilder().setPrettyPrinting().disableHtmlEscaping().create();

    private Json() {}

    /** Begins an object. */
    public static Fields with(String name, Object value) {
        return new Fields().with(name, value);
    }

    /** Indented, for people too. */
    public static String of(Object value) {
        return INDENTED.toJson(value) + "\n";
    }

    /** Without white space, and safe inside a page's script element. */
    public static String compact(Object value) {
        return COMPACT.toJson(value);
    }

    /** Each number as its step from the one before, which compresses well where they rise. */
    public static long[] steps(int count, IntToLongFunction number) {
        return IntStream.range(0, count)
                .mapToLong(i -> number.applyAsLong(i) - (i == 0 ? 0 : number.applyAsLong(i - 1)))
                .toArray();
    }
}
