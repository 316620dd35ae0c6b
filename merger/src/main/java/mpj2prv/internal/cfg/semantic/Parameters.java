package mpj2prv.internal.cfg.semantic;

import java.util.Arrays;

/** The parameters of a function, each a list of numbers. */
@SuppressWarnings("ArrayRecordComponent") // They are never compared.
public record Parameters(double[][] lists) {
    public static final Parameters NONE = new Parameters(new double[0][]);

    static Parameters of(double... each) {
        return new Parameters(
                Arrays.stream(each).mapToObj(one -> new double[] {one}).toArray(double[][]::new));
    }

    double first() {
        return lists[0][0];
    }

    boolean lists(double value) {
        for (double listed : lists[0]) {
            if (listed == value) {
                return true;
            }
        }
        return false;
    }

    /** The first parameter lists the ranges' maxima, and the second their minima. */
    boolean hasInRange(double value, boolean withMaximum) {
        for (int i = 0; i < lists[0].length; i++) {
            if (value >= lists[1][i] && (withMaximum ? value <= lists[0][i] : value < lists[0][i])) {
                return true;
            }
        }
        return false;
    }

    /** Whether these can stand for the defaults of a function. Two parameters pair up their values. */
    public boolean fit(Parameters defaults) {
        return lists.length == defaults.lists.length
                && Arrays.stream(lists).allMatch(list -> list.length > 0 && list.length == lists[0].length);
    }
}
