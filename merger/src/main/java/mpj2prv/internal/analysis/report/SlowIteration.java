package mpj2prv.internal.analysis.report;

import java.io.Serializable;
import java.util.Comparator;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BinaryOperator;
import mpj2prv.internal.analysis.activity.Activity;
import mpj2prv.internal.analysis.activity.Doing;
import mpj2prv.internal.analysis.activity.Scope;
import mpj2prv.internal.analysis.activity.ThreadLog;
import mpj2prv.internal.analysis.activity.TimeByCode;
import mpj2prv.internal.analysis.iterations.Iterations;

/** Who worked longer in the slowest iteration than in a usual one, and in which code. */
record SlowIteration(int thread, long excess, TimeByCode.Code code) implements Serializable {
    private static final Comparator<SlowIteration> BY_EXCESS =
            Comparator.comparingLong(SlowIteration::excess).thenComparingInt(slow -> -slow.thread);

    /**
     * Empty unless the slowest iteration takes 1.5 times as long as the median, and its delay is large enough for a finding. All ranks
     * call this together.
     *
     * @param byTime as {@link Iterations#byTime} gives them
     */
    static Optional<SlowIteration> explain(Activity activity, Iterations iterations, int[] byTime) {
        long usualTime = byTime.length < 3 ? 0 : iterations.time(median(byTime));
        long delay = byTime.length < 3 ? 0 : iterations.time(byTime[byTime.length - 1]) - usualTime;
        Scope all = iterations.repeatingPart(activity.scope);
        if (2 * delay <= usualTime || delay < Diagnosis.LEAST_SHARE * (all.to - all.from)) {
            return Optional.empty();
        }
        Scope slow = during(activity.scope, iterations, byTime[byTime.length - 1]);
        Scope usual = during(activity.scope, iterations, median(byTime));
        AtomicReference<SlowIteration> worst =
                new AtomicReference<>(new SlowIteration(0, 0, new TimeByCode.Code("", "")));
        activity.forEachThread((log, worker) ->
                worst.accumulateAndGet(of(log, activity, slow, usual), BinaryOperator.maxBy(BY_EXCESS)));
        return activity.context.ranks().collect(worst.get()).stream().max(BY_EXCESS);
    }

    static int median(int[] byTime) {
        return byTime[(byTime.length - 1) / 2];
    }

    private static Scope during(Scope scope, Iterations iterations, int number) {
        return scope.during(iterations.begin(number), iterations.end(number));
    }

    private static SlowIteration of(ThreadLog log, Activity activity, Scope slow, Scope usual) {
        TimeByCode inSlow = new TimeByCode();
        TimeByCode inUsual = new TimeByCode();
        long excess = addWork(inSlow, log, activity, slow) - addWork(inUsual, log, activity, usual);
        TimeByCode.Code code = inSlow.parts().keySet().stream()
                .max(Comparator.comparingLong(some ->
                        inSlow.parts().get(some).time - inUsual.parts().getOrDefault(some, new TimeByCode.Part()).time))
                .orElse(new TimeByCode.Code("", ""));
        return new SlowIteration(log.thread, excess, code);
    }

    private static long addWork(TimeByCode sums, ThreadLog log, Activity activity, Scope scope) {
        return sums.add(
                log,
                activity,
                scope,
                scope,
                (phase, from, to) -> phase.doing == Doing.WORK && !activity.facts.isStream(log.thread)
                        ? scope.overlap(from, to)
                        : 0);
    }
}
