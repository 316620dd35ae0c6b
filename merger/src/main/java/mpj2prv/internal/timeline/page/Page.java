package mpj2prv.internal.timeline.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.text.StringSubstitutor;

/** The timeline's page, put together from its resources as one file that may load nothing from elsewhere. */
public final class Page {
    /** Each after those that it imports. */
    private static final List<String> MODULES = List.of(
            "format",
            "dom",
            "model",
            "view",
            "saved-legend",
            "painter",
            "saved-picks",
            "server-source",
            "saved-source",
            "overlays",
            "plot",
            "overview",
            "scroll-bar",
            "gestures",
            "legend",
            "source",
            "details",
            "picks",
            "search",
            "matrix",
            "flame",
            "heat-map",
            "report",
            "selection",
            "configurations",
            "controls",
            "main");

    private static final Pattern IMPORT = Pattern.compile("^import [^;]*;\\R", Pattern.MULTILINE);

    private Page() {}

    /** {@code data} is markup: the elements that a saved page reads instead of asking a server. */
    public static String html(String data) {
        String style = resource("style.css");
        String script = MODULES.stream()
                .map(name -> IMPORT.matcher(resource(name + ".js")).replaceAll(""))
                .collect(Collectors.joining("\n"));
        String policy = "default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; connect-src 'self'; "
                + "style-src " + hash(style) + "; script-src " + hash(script);
        Map<String, String> parts = Map.of(
                "policy", policy,
                "style", "<style>" + style + "</style>",
                "script", data + "<script type=\"module\">" + script + "</script>");
        return new StringSubstitutor(parts, "{{", "}}")
                .setDisableSubstitutionInValues(true)
                .replace(resource("page.html"));
    }

    private static String hash(String text) {
        return "'sha256-" + Base64.getEncoder().encodeToString(DigestUtils.sha256(text)) + "'";
    }

    /** Browsers hash what they have parsed, in which line ends are LF whatever the checkout made of them. */
    private static String resource(String name) {
        try (InputStream in = Page.class.getResourceAsStream(name)) {
            return new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
