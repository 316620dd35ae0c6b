package mpj2prv.internal.cli;

import java.util.Collections;
import java.util.List;
import java.util.function.IntSupplier;
import mpj2prv.internal.base.Failure;
import mpj2prv.internal.base.Terminal;
import mpj2prv.internal.cluster.Invocation;
import mpj2prv.internal.options.OptionParser;

/** Picks the command, and turns whatever it throws into one message and a status. */
public final class CommandLine {
    private static final List<String> HELP = List.of("-h", "-help", "--help");
    private static final List<String> VERSION = List.of("-version", "--version");

    private CommandLine() {}

    public static int run(List<String> words, Terminal terminal) {
        return statusOf(terminal, () -> {
            Invocation invocation = Invocation.of(words, terminal);
            int status = statusOf(invocation.terminal(), () -> dispatch(invocation));
            // Ranks that share a JVM all refuse a wrong command line, and the quickest ends the others.
            if (invocation.starter().isFirst() || status != Failure.FAILED) {
                invocation.jobFolder().ifPresent(folder -> folder.recordStatus(status));
            }
            return status;
        });
    }

    private static int statusOf(Terminal terminal, IntSupplier work) {
        try {
            return work.getAsInt();
        } catch (RuntimeException | Error thrown) {
            Failure failure = Failure.of(thrown);
            if (!failure.isSilent()) {
                terminal.say("error: " + failure.getMessage());
            }
            return failure.status();
        }
    }

    private static int dispatch(Invocation invocation) {
        List<String> arguments = invocation.arguments();
        Terminal terminal = invocation.terminal();
        Command command = switch (arguments.isEmpty() ? "" : arguments.get(0)) {
            case "inspect" -> new InspectCommand();
            case "check" -> new CheckCommand();
            case "diff" -> new DiffCommand();
            case "report" -> new ReportCommand();
            case "view" -> new ViewCommand();
            default -> new MergeCommand(invocation);
        };
        boolean merges = command instanceof MergeCommand;
        OptionParser parser = new OptionParser(command.options());
        int status = 0;
        if (arguments.isEmpty() || !Collections.disjoint(arguments, HELP)) {
            terminal.out()
                    .print("Usage: mpj2prv " + command.usage() + "\n" + command.summary() + "\n\n" + parser.help());
        } else if (!Collections.disjoint(arguments, VERSION)) {
            terminal.out().println("mpj2prv " + CommandLine.class.getPackage().getImplementationVersion());
        } else {
            parser.parse(arguments.subList(merges ? 0 : 1, arguments.size()), command::operand);
            status = command.run(terminal);
        }
        // A merge's result is its files, and those are published by now.
        if (terminal.out().checkError() && !merges) {
            throw new Failure("cannot write to standard output");
        }
        return status;
    }
}
