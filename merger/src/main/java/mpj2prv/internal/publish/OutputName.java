package mpj2prv.internal.publish;

import java.nio.file.Files;
import java.nio.file.Path;
import mpj2prv.internal.base.Failure;
import mpj2prv.internal.base.Tally;
import mpj2prv.internal.options.MergeOptions;
import mpj2prv.internal.plan.Plan;
import mpj2prv.internal.plan.Task;
import mpj2prv.internal.symbols.Modules;

/** The output's path without its ending, and whether it is compressed. */
public record OutputName(String base, boolean compressed) {
    private static final String PLAIN = ".prv";
    private static final String COMPRESSED = ".prv.gz";
    private static final int LAST_NUMBER = 9_999;

    public static OutputName of(String given) {
        boolean compressed = given.endsWith(COMPRESSED);
        String ending = compressed ? COMPRESSED : given.endsWith(PLAIN) ? PLAIN : "";
        String base = given.substring(0, given.length() - ending.length());
        if (base.isEmpty() || base.endsWith("/")) {
            throw Failure.usage("-o " + given + ": the name is missing; write such as " + base + "trace.prv");
        }
        return new OutputName(base, compressed);
    }

    /** Without {@code -o}, the trace is named after the program. */
    public static OutputName of(MergeOptions options, Plan plan) {
        if (options.output.isPresent()) {
            return of(options.output.get());
        }
        Task first = plan.tasks().get(0);
        String program = first.symbols(0, new Tally()).executable();
        String name = Modules.baseName(program.isEmpty() ? first.application().program() : program);
        return new OutputName(name.isEmpty() ? "EXTRAE_Paraver_Trace" : name, false);
    }

    public Path trace() {
        return with(compressed ? COMPRESSED : PLAIN);
    }

    Path with(String ending) {
        return Path.of(base + ending);
    }

    /** This name if no trace has it yet, or else the first free one of {@code NAME.0001} and so on. */
    OutputName firstFree() {
        OutputName name = this;
        for (int number = 1; Files.exists(name.with(PLAIN)) || Files.exists(name.with(COMPRESSED)); number++) {
            if (number > LAST_NUMBER) {
                throw Failure.in(
                        trace(), "all numbers up to " + LAST_NUMBER + " are taken", "choose another name with -o");
            }
            name = new OutputName(
                    base + "." + String.valueOf(LAST_NUMBER + 1 + number).substring(1), compressed);
        }
        return name;
    }
}
