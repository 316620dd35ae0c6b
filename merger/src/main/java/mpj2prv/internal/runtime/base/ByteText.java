package mpj2prv.internal.runtime.base;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;

/**
 * Text that is held with one character for each byte. A run's labels have no stated encoding, so the merge passes them
 * on in this form and never decodes them. Only file names, which Java wants decoded, are converted.
 */
public final class ByteText {
    public static final Charset CHARSET = ISO_8859_1;
    public static final Charset OF_FILE_NAMES = Charset.forName(System.getProperty("sun.jnu.encoding"));

    private ByteText() {}

    public static String ofFileName(String name) {
        return new String(name.getBytes(OF_FILE_NAMES), CHARSET);
    }

    public static String toFileName(String text) {
        return new String(text.getBytes(CHARSET), OF_FILE_NAMES);
    }

    /** For showing to the user. */
    public static String decode(String text) {
        return new String(text.getBytes(CHARSET), UTF_8);
    }
}
