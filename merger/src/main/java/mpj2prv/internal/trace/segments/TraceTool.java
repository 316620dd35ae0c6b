package mpj2prv.internal.trace.segments;

/** One of paramedir's trace tools. */
public interface TraceTool {
    /** The source is used up. All ranks call this together. */
    Trace apply(Trace source, long nanosecondsPerTick);
}
