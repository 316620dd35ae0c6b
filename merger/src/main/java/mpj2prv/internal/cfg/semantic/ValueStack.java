package mpj2prv.internal.cfg.semantic;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.trace.calls.CallStack;

/** The values that have been entered and not left: any but 0 is pushed, and 0 pops. Where nothing pops, the oldest are forgotten, so that they cannot fill the memory. */
final class ValueStack {
    private final DoubleArrayList values = new DoubleArrayList(0);
    private long forgotten;

    ValueStack apply(double value) {
        if (value != 0) {
            if (values.size() == 2 * CallStack.DEEPEST) {
                values.removeElements(0, CallStack.DEEPEST);
                forgotten += CallStack.DEEPEST;
            }
            values.push(value);
        } else if (!values.isEmpty()) {
            values.popDouble();
            if (values.isEmpty() && forgotten > 0) {
                throw new Failure("a window's stacked values nest deeper than the limit of " + CallStack.DEEPEST);
            }
        }
        return this;
    }

    double top() {
        return values.isEmpty() ? 0 : values.topDouble();
    }

    double depth() {
        return (double) (forgotten + values.size());
    }
}
