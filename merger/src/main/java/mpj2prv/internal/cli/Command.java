package mpj2prv.internal.cli;

import java.util.List;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.diagnostics.Terminal;
import mpj2prv.internal.runtime.options.Option;

/** One use of the program. An instance serves one command line: its options and operands fill it, then it runs. */
interface Command {
    /** What follows the program's name, such as {@code check TRACE}. */
    String usage();

    String summary();

    List<Option> options();

    /** Takes a word that is no option. */
    void operand(String word);

    /** Returns the exit status, or throws a {@link Failure}. */
    int run(Terminal terminal);
}
