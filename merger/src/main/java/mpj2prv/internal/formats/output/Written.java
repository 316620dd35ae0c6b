package mpj2prv.internal.formats.output;

/** Whether a result holds no records at all, and how many bytes of it this rank wrote. */
public record Written(boolean isEmpty, long bytes) {}
