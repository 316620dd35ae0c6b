package mpj2prv.internal.runtime.bytes;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.util.Arrays;
import java.util.HexFormat;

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

    /**
     * For showing to the user. A byte that is no part of UTF-8 becomes {@code \xNN}, so different labels stay
     * different.
     */
    public static String decode(String text) {
        ByteBuffer bytes = ByteBuffer.wrap(text.getBytes(CHARSET));
        CharBuffer shown = CharBuffer.allocate(4 * text.length());
        CharsetDecoder decoder = UTF_8.newDecoder();
        while (decoder.decode(bytes, shown, true).isError()) {
            shown.put("\\x" + HexFormat.of().withUpperCase().toHexDigits(bytes.get()));
        }
        return shown.flip().toString();
    }

    public static boolean isUtf8(String text) {
        byte[] bytes = text.getBytes(CHARSET);
        return Arrays.equals(bytes, new String(bytes, UTF_8).getBytes(UTF_8));
    }
}
