package mpj2prv.internal.verify;

/** In what two traces can differ. */
enum Aspect {
    HEADER,
    COMMUNICATORS,
    STATES,
    EVENTS,
    MESSAGES,
    LABELS,
    ROWS
}
