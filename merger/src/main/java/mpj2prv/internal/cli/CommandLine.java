package mpj2prv.internal.cli;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.IntSupplier;
import mpj2prv.internal.formats.output.WholeFile;
import mpj2prv.internal.merge.models.Models;
import mpj2prv.internal.runtime.bytes.ByteText;
import mpj2prv.internal.runtime.cluster.Invocation;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.diagnostics.Terminal;
import mpj2prv.internal.runtime.options.OptionParser;
import mpj2prv.internal.runtime.options.Resources;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Picks the command, and turns whatever it throws into one message and a status. */
public final class CommandLine {
    private static final List<String> HELP = List.of("-h", "-help", "--help");
    private static final List<String> VERSION = List.of("-version", "--version");

    private static final String PARAMEDIR = "paramedir";
    private static final List<String> COMMANDS =
            List.of("inspect", "check", "diff", "report", "compare", "view", PARAMEDIR, "help", "version");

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

    /** Turns {@code help} and {@code version} into their options, and refuses a first word that is nearly a command. */
    private static List<String> spellOut(List<String> arguments) {
        String first = arguments.isEmpty() ? "" : arguments.get(0);
        boolean isWord = StringUtils.isAlpha(first) && !Files.exists(Path.of(first));
        if (isWord && (first.equals("help") || first.equals("version"))) {
            List<String> spelt = new ArrayList<>(arguments.subList(1, arguments.size()));
            spelt.add("-" + first);
            return spelt;
        }
        for (String command : isWord && !COMMANDS.contains(first) ? COMMANDS : List.<String>of()) {
            int distance = LevenshteinDistance.getDefaultInstance().apply(first.toLowerCase(Locale.ROOT), command);
            if (distance <= 2 && distance < first.length() - 1) {
                throw Failure.usage(first + " is neither a command nor a run folder (did you mean " + command + "?)");
            }
        }
        return arguments;
    }

    /** Java replaces the bytes of a name that its locale cannot decode, and would then use another file in silence. */
    private static void refuseUndecodedNames(List<String> arguments) {
        List<String> names = new ArrayList<>(arguments);
        names.add(System.getProperty("user.dir"));
        for (String name : names) {
            if (name.indexOf('\uFFFD') >= 0 && !new File(name).exists()) {
                throw Failure.in(
                        name,
                        "the name is not in this locale's encoding, " + ByteText.OF_FILE_NAMES,
                        "rename it, or start the mpj2prv script on a machine that has localedef");
            }
        }
    }

    private static int dispatch(Invocation invocation) {
        List<String> arguments = spellOut(invocation.arguments());
        boolean wantsHelp = arguments.isEmpty() || !Collections.disjoint(arguments, HELP);
        boolean wantsVersion = !Collections.disjoint(arguments, VERSION)
                || (arguments.contains("-v") && arguments.get(0).equals(PARAMEDIR));
        if (!wantsHelp && !wantsVersion) {
            Models.prepare();
        }
        Terminal terminal = invocation.terminal();
        Command command = switch (arguments.isEmpty() ? "" : arguments.get(0)) {
            case "inspect" -> new InspectCommand();
            case "check" -> new CheckCommand();
            case "diff" -> new DiffCommand();
            case "report" -> new ReportCommand();
            case "compare" -> new CompareCommand();
            case "view" -> new ViewCommand();
            case PARAMEDIR -> new ParamedirCommand();
            default -> new MergeCommand();
        };
        boolean merges = command instanceof MergeCommand;
        OptionParser parser = new OptionParser(command.options());

        if (wantsHelp) {
            terminal.out().print("Usage: mpj2prv " + command.usage + "\n" + command.summary + "\n\n" + parser.help());
        } else if (wantsVersion) {
            terminal.out().println("mpj2prv " + CommandLine.class.getPackage().getImplementationVersion());
        } else {
            refuseUndecodedNames(arguments);
            parser.parse(arguments.subList(merges ? 0 : 1, arguments.size()), command::addOperand);
            WholeFile.clearLeftovers(Resources.spillFolder(terminal));
            command.run(invocation);
        }
        // A merge's result is its files, and those are published by now.
        if (terminal.out().checkError() && !merges) {
            throw new Failure("cannot write to standard output");
        }
        return 0;
    }
}
