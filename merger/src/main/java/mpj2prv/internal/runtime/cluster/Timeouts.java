package mpj2prv.internal.runtime.cluster;

import mpj2prv.internal.runtime.diagnostics.Terminal;
import mpj2prv.internal.runtime.options.Values;

/** How many seconds ranks wait for each other: to join the job, and afterwards for a sign of life. */
record Timeouts(int toJoin, int inSilence) {
    static final String JOIN_VARIABLE = "MPJ2PRV_JOIN_SECONDS";

    static Timeouts of(Terminal terminal) {
        return new Timeouts(seconds(terminal, JOIN_VARIABLE, 60), seconds(terminal, "MPJ2PRV_SILENCE_SECONDS", 10));
    }

    private static int seconds(Terminal terminal, String name, int usual) {
        return terminal.variable(name).isEmpty() ? usual : Values.ofVariable(terminal, name, 2, 86_400, "");
    }
}
