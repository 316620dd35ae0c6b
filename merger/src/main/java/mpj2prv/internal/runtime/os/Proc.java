package mpj2prv.internal.runtime.os;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import mpj2prv.internal.runtime.diagnostics.Failure;

/** What Linux tells of a process in {@code /proc}. */
public final class Proc {
    // Fields of the stat file, counted from the one after the program's name.
    private static final int STATE = 0;
    private static final int PARENT = 1;
    private static final int TERMINAL = 4;
    private static final int START_TIME = 19;

    private final String folder;
    private final String[] fields;
    private final String pid;

    private Proc(String pid, String stat) {
        this.pid = stat.substring(0, stat.indexOf(' '));
        folder = "/proc/" + pid;
        fields = stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1);
    }

    /** Empty if there is no such process, or it has ended and only waits to be reaped. */
    public static Optional<Proc> of(String pid) {
        String stat = read("/proc/" + pid + "/stat");
        Proc found = stat.isEmpty() ? null : new Proc(pid, stat);
        return found == null || found.fields[STATE].equals("Z") ? Optional.empty() : Optional.of(found);
    }

    public static Proc self() {
        return of("self").orElseThrow(() -> new Failure("/proc is not mounted; mpj2prv needs Linux with it"));
    }

    public String pid() {
        return pid;
    }

    /** Tells it from a later process that has the same number. */
    String startTime() {
        return fields[START_TIME];
    }

    public Optional<Proc> parent() {
        return of(fields[PARENT]);
    }

    public boolean hasTerminal() {
        return !fields[TERMINAL].equals("0");
    }

    public String commandLine() {
        return read(folder + "/cmdline");
    }

    /** The variables that its program was started with. */
    public Map<String, String> environment() {
        Map<String, String> variables = new HashMap<>();
        for (String setting : read(folder + "/environ").split("\0", -1)) {
            int equals = setting.indexOf('=');
            if (equals > 0) {
                variables.put(setting.substring(0, equals), setting.substring(equals + 1));
            }
        }
        return variables;
    }

    /** An empty text if the file is not there, or not ours to read. */
    static String read(String file) {
        try (InputStream in = new FileInputStream(file)) {
            return new String(in.readAllBytes(), ISO_8859_1);
        } catch (IOException e) {
            return "";
        }
    }
}
