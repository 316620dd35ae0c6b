package mpj2prv.internal.runtime.text;

import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.function.IntToLongFunction;

/** Writes one indented JSON document. */
public final class Json {
    /** Fills the document. */
    public interface Body {
        void write(JsonWriter out) throws IOException;
    }

    /** Writes one element of a list. */
    public interface Element<T> {
        void write(T element) throws IOException;
    }

    private Json() {}

    public static String of(Body body) {
        return write(body, "  ") + "\n";
    }

    /** Without white space, and safe inside a page's script element. */
    public static String compact(Body body) {
        return write(body, "");
    }

    public static <T> void list(JsonWriter out, Iterable<T> elements, Element<T> each) throws IOException {
        out.beginArray();
        for (T element : elements) {
            each.write(element);
        }
        out.endArray();
    }

    public static void numbers(JsonWriter out, int count, IntToLongFunction number) throws IOException {
        out.beginArray();
        for (int i = 0; i < count; i++) {
            out.value(number.applyAsLong(i));
        }
        out.endArray();
    }

    /** Each number as its step from the one before, which compresses well where they rise. */
    public static void steps(JsonWriter out, int count, IntToLongFunction number) throws IOException {
        numbers(out, count, i -> number.applyAsLong(i) - (i == 0 ? 0 : number.applyAsLong(i - 1)));
    }

    private static String write(Body body, String indent) {
        StringWriter text = new StringWriter();
        try (JsonWriter out = new JsonWriter(text)) {
            out.setIndent(indent);
            out.setHtmlSafe(indent.isEmpty());
            body.write(out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }
}
