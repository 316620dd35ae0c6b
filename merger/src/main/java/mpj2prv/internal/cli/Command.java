package mpj2prv.internal.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import mpj2prv.internal.merge.options.InputOptions;
import mpj2prv.internal.merge.options.MergeOptions;
import mpj2prv.internal.runtime.cluster.Invocation;
import mpj2prv.internal.runtime.cluster.Launch;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.job.RankContext;
import mpj2prv.internal.runtime.options.Option;
import mpj2prv.internal.runtime.options.Resources;
import mpj2prv.internal.verify.Verdict;

/** One use of the program. An instance serves one command line: its options and operands fill it, and then it runs. */
abstract class Command {
    final MergeOptions options = new MergeOptions(new Resources());

    /** What follows the program's name, such as {@code check TRACE}. */
    final String usage;

    final String summary;

    Command(String usage, String summary) {
        this.usage = usage;
        this.summary = summary;
    }

    abstract List<Option> options();

    /** Takes a word that is no option. */
    void addOperand(String word) {
        options.input.addOperand(word);
    }

    /** A status other than 0 is thrown as a {@link Failure}. */
    abstract void run(Invocation invocation);

    /** The command's own options, followed by those that all reading commands share. */
    List<Option> withShared(List<Option> own, List<Option> narrowing) {
        Option verbose = Option.flag("-v", "report how much each rank reads", () -> options.verbose = true);
        return Stream.of(
                        own,
                        narrowing,
                        options.input.options(),
                        options.clockOptions(),
                        options.resources.rankOptions(),
                        options.resources.options(),
                        List.of(verbose))
                .flatMap(List::stream)
                .toList();
    }

    /** These options of a cut, and that of the clock repair. */
    List<Option> withRepair(List<Option> ofCut) {
        return Stream.concat(ofCut.stream(), Stream.of(options.repairOption())).toList();
    }

    boolean hasInput() {
        return options.input.groups.stream().anyMatch(group -> !group.sources.isEmpty());
    }

    /** The runs and traces that the command line names. If there is none, {@code complaint} is the error. */
    List<InputOptions> inputs(String complaint) {
        if (!hasInput()) {
            throw misuse(complaint);
        }
        options.validate();
        return options.input.separately();
    }

    List<InputOptions> twoInputs(String complaint) {
        List<InputOptions> both = inputs(complaint);
        if (both.size() != 2) {
            throw misuse(complaint);
        }
        return both;
    }

    private Failure misuse(String complaint) {
        return Failure.usage(complaint + ": mpj2prv " + usage);
    }

    /** Ranks that another launcher started meet in the working folder or, if that is read-only, in the home folder. */
    void onRanks(Invocation invocation, Launch.Program program) {
        Path working = Path.of("").toAbsolutePath();
        Path shared = Files.isWritable(working) ? working : Path.of(System.getProperty("user.home"));
        Launch.run(options.resources, shared, invocation, program);
    }

    /** Prints rank 0's verdict, and returns whether it is good. */
    static boolean print(Optional<Verdict> verdict, RankContext context) {
        context.progress().clear();
        verdict.ifPresent(found -> context.terminal().out().print(found.text()));
        return verdict.map(Verdict::passed).orElse(true);
    }
}
