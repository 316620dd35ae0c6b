package mpj2prv.internal.timeline.draw;

import java.util.function.DoubleFunction;

/**
 * How the values of a configuration's window stand in an index, which holds whole numbers, and how they read.
 *
 * @param origin the value that the amount 0 stands for
 * @param factor amounts per unit of the value
 * @param labels words for a value
 * @param holdsStates whether its names have the states' colours
 */
public record WindowScheme(double origin, double factor, DoubleFunction<String> labels, boolean holdsStates) {
    public long stored(double value) {
        return Math.round((value - origin) * factor);
    }

    String labelOf(double stored) {
        return Colouring.shorten(labels.apply(origin + stored / factor));
    }
}
