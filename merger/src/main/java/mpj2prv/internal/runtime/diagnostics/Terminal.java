package mpj2prv.internal.runtime.diagnostics;

import java.io.PrintStream;
import java.util.Map;
import java.util.Optional;

/** What the process may see of, and say to, its caller. */
public record Terminal(Map<String, String> environment, PrintStream out, PrintStream err) {
    /** A variable that is set to nothing counts as unset. */
    public Optional<String> variable(String name) {
        String value = environment.get(name);
        return value == null || value.isEmpty() ? Optional.empty() : Optional.of(value);
    }

    /** Writes a line of progress or a warning. */
    public void say(String line) {
        err.println("mpj2prv: " + printable(line));
    }

    /** Text from a trace must not reach a terminal as control sequences. */
    public static String printable(String text) {
        return text.replaceAll("[\\p{Cc}&&[^\\n]]", "?");
    }
}
