package mpj2prv.internal.cfg.semantic;

/** What a window's values stand for, which decides their labels. */
public enum ValueKind {
    STATE,
    EVENT_VALUE,
    TIME,
    SIZE,
    BANDWIDTH,
    THREAD,
    NODE,
    PLAIN
}
