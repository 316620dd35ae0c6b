package mpj2prv.internal.runtime.diagnostics;

import java.io.PrintStream;

/** One line on a terminal that shows the stage and how far rank 0 is in it. Thread-safe. */
public final class Progress {
    /** The launcher sets this where standard error is a terminal. */
    public static final String VARIABLE = "MPJ2PRV_PROGRESS";

    private static final String CLEAR_LINE = "\r\033[K";

    private final PrintStream screen;
    private String stage = "";
    private long total;
    private long done;

    public Progress(Terminal terminal, boolean speaks) {
        screen = speaks && terminal.variable(VARIABLE).orElse("0").equals("1") ? terminal.err() : null;
    }

    public synchronized void begin(String name) {
        stage = name;
        total = 0;
        show("mpj2prv: " + stage);
    }

    /** Starts counting the stage's work, in any unit. */
    public synchronized void expect(long work) {
        total = work;
        done = 0;
    }

    public synchronized void advance(long work) {
        done += work;
        if (total > 0 && 100 * done / total != 100 * (done - work) / total) {
            show("mpj2prv: " + stage + " " + 100 * done / total + "%");
        }
    }

    public synchronized void clear() {
        if (!stage.isEmpty()) {
            show("");
        }
        stage = "";
        total = 0;
    }

    private void show(String text) {
        if (screen != null) {
            screen.print(CLEAR_LINE + text);
            screen.flush();
        }
    }
}
