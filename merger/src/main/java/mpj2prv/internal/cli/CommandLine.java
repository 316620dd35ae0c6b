package mpj2prv.internal.cli;

import java.util.Collections;
import java.util.List;
import mpj2prv.internal.base.Failure;
import mpj2prv.internal.base.Terminal;
import mpj2prv.internal.options.OptionParser;

/** Picks the command, and turns whatever it throws into one message and a status. */
public final class CommandLine {
    private static final List<String> HELP = List.of("-h", "-help", "--help");
    private static final List<String> NAMES = List.of("check", "diff", "report", "view");

    private CommandLine() {}

    private static Command command(String name) {
        return switch (name) {
            case "check" -> new CheckCommand();
            case "diff" -> new DiffCommand();
            case "report" -> new ReportCommand();
            case "view" -> new ViewCommand();
            default -> throw Failure.usage("unknown command " + name);
        };
    }

    public static int run(List<String> arguments, Terminal terminal) {
        try {
            int status = dispatch(arguments, terminal);
            if (terminal.out().checkError()) {
                throw new Failure("cannot write to standard output");
            }
            return status;
        } catch (RuntimeException | Error thrown) {
            Failure failure = Failure.of(thrown);
            terminal.say("error: " + failure.getMessage());
            return failure.status();
        }
    }

    private static int dispatch(List<String> arguments, Terminal terminal) {
        boolean named = !arguments.isEmpty() && NAMES.contains(arguments.get(0));
        Command command = command(named ? arguments.get(0) : "");
        OptionParser parser = new OptionParser(command.options());
        if (arguments.isEmpty() || !Collections.disjoint(arguments, HELP)) {
            terminal.out()
                    .print("Usage: mpj2prv " + command.usage() + "\n" + command.summary() + "\n\n" + parser.help());
            return 0;
        }
        parser.parse(arguments.subList(named ? 1 : 0, arguments.size()), command::operand);
        return command.run(terminal);
    }
}
