package mpj2prv.internal.formats.output;

/** What one rank has done for a result: how many of the trace's records it took, and how many bytes it wrote. */
public record Written(long records, long bytes) {}
