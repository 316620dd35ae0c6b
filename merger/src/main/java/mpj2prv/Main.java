package mpj2prv;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.util.List;
import mpj2prv.internal.cli.CommandLine;
import mpj2prv.internal.runtime.diagnostics.Terminal;

/** The program's entry point, and its only public class: everything under {@code mpj2prv.internal} may change. */
public final class Main {
    private Main() {}

    /** Runs a command line and exits: 0 done, 1 failed, 2 wrong command line. */
    public static void main(String[] arguments) {
        PrintStream out = new PrintStream(new FileOutputStream(FileDescriptor.out), false, UTF_8);
        PrintStream err = new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8);
        int status = CommandLine.run(List.of(arguments), new Terminal(System.getenv(), out, err));
        // System.exit would block for ever once a signal has come, and would wait for MPJ's own shutdown hook.
        Runtime.getRuntime().halt(status);
    }
}
