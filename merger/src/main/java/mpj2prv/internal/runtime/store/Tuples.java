package mpj2prv.internal.runtime.store;

import java.util.function.Consumer;

/** A stream of tuples of numbers. */
public interface Tuples {
    /** The next tuple, or null at the end. The array is reused by the next call. */
    long[] next();

    /** Hands on all tuples that are left. Inner loops call {@link #next} themselves, so that the JIT can inline their work. */
    default void forEach(Consumer<long[]> visitor) {
        for (long[] tuple; (tuple = next()) != null; ) {
            visitor.accept(tuple);
        }
    }
}
