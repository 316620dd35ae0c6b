package mpj2prv.internal.analysis.report;

import java.util.ArrayList;
import java.util.List;
import mpj2prv.internal.analysis.activity.Figures;
import mpj2prv.internal.analysis.iterations.Iterations;
import mpj2prv.internal.analysis.replay.Replay;
import mpj2prv.internal.analysis.samples.Profile;
import mpj2prv.internal.runtime.numbers.Units;
import mpj2prv.internal.trace.segments.Facts;

/** Says what limits a report's figures, and why some are missing. */
final class Notes {
    final List<String> all = new ArrayList<>();

    void onEdges(long from, long to, long unobserved) {
        if (unobserved > 0) {
            all.add("The figures are of the time from " + Units.time(from) + " to " + Units.time(to)
                    + ". They leave out " + Units.time(unobserved)
                    + " at the edges, in which records are missing or tracing was off.");
        }
    }

    void onRecords(Replay.Verdict verdict, Facts facts) {
        if (verdict.unknownCollectives() > 0) {
            all.add("The trace does not say who took part in "
                    + Words.counted(verdict.unknownCollectives(), "collective call") + ". They wait for nobody here.");
        }
        if (facts.overlappingStates() > 0) {
            all.add(
                    "The trace has " + Words.counted(facts.overlappingStates(), "state")
                            + " that began before the thread's last had ended. Such time is counted once, for the later state.");
        }
    }

    void onIterations(Question question, Iterations iterations) {
        if (question.marker().isPresent() && iterations.count() == 0) {
            all.add("No whole iteration is marked by events of type "
                    + Integer.toUnsignedString(question.marker().getAsInt()) + ".");
        }
        int interrupted = iterations.countInterrupted();
        if (interrupted > 0) {
            all.add("Tracing was off during " + Words.counted(interrupted, "iteration")
                    + ", where several may count as one. "
                    + (interrupted < iterations.count()
                            ? "The median, least and most are of the others."
                            : "No other is left to go by."));
        }
    }

    /** {@code corrected} is the largest difference of two clocks that the waits allow for, and {@code remaining} the largest contradiction that is left. */
    void onClocks(Figures figures, long corrected, long remaining) {
        if (corrected > 0 || remaining > 0) {
            all.add("The tasks' clocks disagree"
                    + (figures.backwards > 0
                            ? ": " + Words.counted(figures.backwards, "message")
                                    + " arrived before being sent, by up to " + Units.time(figures.largestLag)
                            : "")
                    + "."
                    + (corrected > 0
                            ? " The waits allow for offsets of up to " + Units.time(corrected)
                                    + ", but the times shown are the trace's own."
                            : "")
                    + (remaining > 0
                            ? " A single wait may " + (corrected > 0 ? "still " : "") + "be off by "
                                    + Units.time(remaining) + "."
                            : ""));
        }
    }

    void onSamples(Profile profile, double useful, double offCpu) {
        double missing = useful - profile.sampledTime.value();
        if (profile.samples > 0) {
            all.add("The profile divides the useful time in the focus among " + Words.counted(profile.samples, "sample")
                    + ". With a confidence of 95%, an exclusive time is off by no more than its error."
                    + (offCpu > 0
                            ? " It includes " + Words.time(offCpu) + " in which the threads were off their CPUs."
                            : "")
                    + (missing > 0
                            ? " It leaves out " + Words.time(missing) + " of threads that have no sample."
                            : ""));
        }
    }
}
