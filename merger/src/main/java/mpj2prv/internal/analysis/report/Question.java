package mpj2prv.internal.analysis.report;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import mpj2prv.internal.analysis.activity.Scope;
import mpj2prv.internal.analysis.samples.SampleTypes;
import mpj2prv.internal.trace.CutOptions;
import mpj2prv.internal.trace.Roles;

/**
 * What a report is asked for.
 *
 * @param name what the user calls the trace
 * @param tables the standard names, or event types
 * @param marker the event type that begins each iteration
 * @param viewCommand shows this trace with these clocks
 * @param hasFixedTimes whether the scope's times were given as numbers, and so need not hold the same work in two runs
 */
public record Question(
        String name,
        Scope scope,
        List<String> tables,
        OptionalInt marker,
        Optional<CsvFolder> csv,
        String viewCommand,
        boolean hasFixedTimes,
        Set<Extra> extras) {

    /** What is done only if it is asked for. */
    public enum Extra {
        /** Replay and count as Dimemas does. */
        DIMEMAS_RULES,
        /** Keep the signatures of C++ functions, and the symbols of Fortran's. */
        SIGNATURES,
        /** Divide the useful time and the losses among the call paths. */
        PATHS,
        /** Count the messages by size and by pair of tasks, and the bursts by length. The brief text shows none of that. */
        SIZES,
        MESSAGE_MATRIX
    }

    boolean has(Extra extra) {
        return extras.contains(extra);
    }

    boolean needsSizes() {
        return has(Extra.SIZES) || has(Extra.MESSAGE_MATRIX) || csv.isPresent();
    }

    /** A copy with another scope. */
    public Question of(Scope other) {
        return new Question(name, other, tables, marker, csv, viewCommand, hasFixedTimes, extras);
    }

    /** Whether the scope has other times than the whole trace. */
    boolean asksForRange() {
        return scope.from > 0 || scope.to != CutOptions.NO_END;
    }

    /** The tables that are not made of samples. */
    List<String> tablesOfCalls(Roles roles) {
        return tables.stream()
                .filter(name -> !SampleTypes.of(roles).makeTable(name))
                .toList();
    }
}
