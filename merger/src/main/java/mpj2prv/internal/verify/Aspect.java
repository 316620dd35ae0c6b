package mpj2prv.internal.verify;

/** In what two traces can differ. */
enum Aspect {
    HEADER,
    COMMUNICATORS,
    STATES,
    EVENTS,
    MESSAGES,
    LABELS,
    ROWS;

    static Aspect of(TimeWindows.Kind kind) {
        return switch (kind) {
            case STATES -> STATES;
            case EVENTS -> EVENTS;
            case MESSAGES -> MESSAGES;
        };
    }
}
