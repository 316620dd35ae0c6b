package mpj2prv.internal.runtime.store;

/** A stream of tuples of numbers. */
public interface Tuples {
    /** The next tuple, or null at the end. The array is reused by the next call. */
    long[] next();
}
