package mpj2prv.internal.trace.clocks;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The quickest message from one node to another in each stretch of the run. Its delay is the network's latency plus
 * how far the receiver's clock is ahead, so a line under all of them shows the drift.
 */
final class Envelope implements Serializable {
    private static final int STRETCHES = 64;
    private static final int ENOUGH_FOR_A_RATE = 4;

    /** Real clocks drift by parts per million. A steeper line only follows the program's waiting. */
    private static final double STEEPEST = 0.02;

    private static final long EMPTY = Long.MAX_VALUE;

    private final long[] delays = new long[STRETCHES];
    private final long[] times = new long[STRETCHES];

    Envelope() {
        Arrays.fill(delays, EMPTY);
    }

    static int stretchOf(long time, long endTime) {
        return (int) Math.min(STRETCHES - 1, time / (endTime / STRETCHES + 1));
    }

    void add(int stretch, long time, long delay) {
        if (delay < delays[stretch] || (delay == delays[stretch] && time < times[stretch])) {
            delays[stretch] = delay;
            times[stretch] = time;
        }
    }

    void addAll(Envelope other) {
        for (int stretch = 0; stretch < STRETCHES; stretch++) {
            add(stretch, other.times[stretch], other.delays[stretch]);
        }
    }

    private int[] filled() {
        return IntStream.range(0, STRETCHES)
                .filter(stretch -> delays[stretch] != EMPTY)
                .toArray();
    }

    boolean isEmpty() {
        return filled().length == 0;
    }

    /** By how much these messages would arrive too early in all, if the receiver's clock were ahead by {@code drift}. */
    double backwardness(Drift drift) {
        return Arrays.stream(filled())
                .mapToDouble(i -> Math.max(0, drift.at(times[i]) - delays[i]))
                .sum();
    }

    /** The drift rate: the slope of the line that stays under all points and lies highest at their mean time. Empty if the points are too few, or the slope is too steep for a clock. */
    Optional<Double> rate() {
        int[] points = filled();
        double middle = Arrays.stream(points)
                .mapToDouble(i -> (double) times[i])
                .average()
                .orElse(0);
        double lowest = Double.POSITIVE_INFINITY;
        double rate = 0;
        for (int left : points) {
            for (int right : points) {
                if (times[left] <= middle && times[right] > middle) {
                    double slope = (double) (delays[right] - delays[left]) / (times[right] - times[left]);
                    double height = delays[left] + slope * (middle - times[left]);
                    rate = height < lowest ? slope : rate;
                    lowest = Math.min(lowest, height);
                }
            }
        }
        return points.length >= ENOUGH_FOR_A_RATE && Math.abs(rate) <= STEEPEST ? Optional.of(rate) : Optional.empty();
    }

    /** The offset of the highest line of this rate that lies under all points. */
    double floor(double rate) {
        return Arrays.stream(filled())
                .mapToDouble(i -> delays[i] - rate * times[i])
                .min()
                .orElse(0);
    }
}
