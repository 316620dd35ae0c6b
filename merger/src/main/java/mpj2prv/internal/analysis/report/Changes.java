package mpj2prv.internal.analysis.report;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import mpj2prv.internal.analysis.activity.TimeByCode;
import mpj2prv.internal.runtime.numbers.Units;
import org.apache.commons.lang3.StringUtils;

/** Says in sentences what changed from run A to run B: the length of the focus, the efficiencies, the losses and the work. */
record Changes(Report a, Report b) {
    /** A change of less than this share of a thread's time, or of an efficiency, is the noise of any two runs. */
    private static final double LEAST_SHARE = 0.02;

    private static final int MOST_NAMED = 3;

    /** The lists are by falling size of their changes. */
    List<String> sentences(double slowdown, List<Comparison.Difference> losses, List<Comparison.Difference> work) {
        List<String> details = Stream.of(
                        efficiency(),
                        largest("Of the losses per thread, ", losses, name -> "\u201C" + name + "\u201D"),
                        largest(
                                "Of a thread's useful time, ",
                                work,
                                name -> "the work "
                                        + (name.startsWith(TimeByCode.BEFORE) || name.startsWith(TimeByCode.AFTER)
                                                ? ""
                                                : "in ")
                                        + name))
                .filter(text -> !text.isEmpty())
                .toList();
        return Stream.concat(
                        Stream.of(length(slowdown)),
                        details.isEmpty()
                                ? Stream.of("No efficiency, loss or stretch of work differs by "
                                        + Words.percent(LEAST_SHARE) + " of a thread's time.")
                                : details.stream())
                .toList();
    }

    private String length(double slowdown) {
        if (Double.isNaN(slowdown)) {
            return a.hasFixedTimes()
                    ? "The same -from and -to hold different work in each run, so they do not say which is faster."
                    : "A has no time to compare with.";
        }
        String times = "its focus takes " + Units.time(b.focus().elapsed())
                + (slowdown == 0 ? " too" : " against " + Units.time(a.focus().elapsed()));
        return (slowdown == 0
                        ? "B is as fast as A"
                        : "B takes " + Words.percent(Math.abs(slowdown)) + (slowdown > 0 ? " longer" : " less time")
                                + " than A")
                + ": " + times
                + (a.threads() == b.threads() ? "" : ", on " + b.threads() + " threads against " + a.threads()) + ".";
    }

    private String efficiency() {
        Map<String, ToDoubleFunction<Efficiency>> factors = new LinkedHashMap<>();
        factors.put("parallel efficiency", Efficiency::parallel);
        factors.put("load balance", Efficiency::loadBalance);
        if (Double.isNaN(
                a.focus().efficiency().transfer() + b.focus().efficiency().transfer())) {
            factors.put("communication efficiency", Efficiency::communication);
        }
        factors.put("serialisation", Efficiency::serialisation);
        factors.put("transfer", Efficiency::transfer);
        factors.put("the I/O factor", Efficiency::io);
        factors.put("the offload factor", Efficiency::offload);
        List<String> parts = new ArrayList<>();
        factors.forEach((name, factor) -> {
            double before = factor.applyAsDouble(a.focus().efficiency());
            double after = factor.applyAsDouble(b.focus().efficiency());
            if (Math.abs(after - before) >= LEAST_SHARE) {
                parts.add(name + (after > before ? " rose" : " fell") + " from " + Words.percent(before) + " to "
                        + Words.percent(after));
            }
        });
        return parts.isEmpty() ? "" : StringUtils.capitalize(String.join("; ", parts)) + ".";
    }

    private String largest(String opening, List<Comparison.Difference> lines, UnaryOperator<String> subject) {
        double least = LEAST_SHARE
                * (double) Math.max(1, Math.max(a.focus().elapsed(), b.focus().elapsed()));
        List<String> parts = lines.stream()
                .filter(line -> Math.abs(line.change()) >= least)
                .limit(MOST_NAMED)
                .map(line -> subject.apply(line.name()) + (line.change() > 0 ? " rose" : " fell") + " by "
                        + Words.time(Math.abs(line.change())) + ", to " + Words.time(line.b()))
                .toList();
        return parts.isEmpty() ? "" : opening + String.join("; ", parts) + ".";
    }
}
