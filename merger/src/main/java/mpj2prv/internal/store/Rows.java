package mpj2prv.internal.store;

/** A stream of rows of numbers. */
public interface Rows {
    /** The next row, or null at the end. The array is reused by the next call. */
    long[] next();
}
