package mpj2prv.internal.base;

import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;

/** Writes one indented JSON document. */
public final class Json {
    /** Fills the document. */
    public interface Body {
        void write(JsonWriter out) throws IOException;
    }

    private Json() {}

    public static String of(Body body) {
        return write(body, "  ") + "\n";
    }

    /** Without white space, and safe inside a page's script element. */
    public static String compact(Body body) {
        return write(body, "");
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
