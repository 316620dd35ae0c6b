package mpj2prv.internal.formats.perfetto;

/** The numbers of the fields and values in Perfetto's schema that are written. */
final class Proto {
    /** The one field of a trace. */
    static final int PACKET = 1;

    // Of a packet.
    static final int TIMESTAMP = 8;
    static final int SEQUENCE = 10;
    static final int EVENT = 11;
    static final int INTERNED = 12;
    static final int FLAGS = 13;
    static final int TRACK = 60;
    /** A message that Perfetto passes over, with a text as its field 1. */
    static final int FOR_TESTING = 900;

    static final int STATE_CLEARED = 1;

    // Of a track.
    static final int UUID = 1;
    static final int TRACK_NAME = 2;
    static final int PROCESS = 3;
    static final int THREAD = 4;
    static final int PARENT = 5;
    static final int COUNTER = 8;
    static final int ORDER_RANK = 12;

    // Of the track with the uuid 0, from Perfetto 57.
    static final int PROCESS_ORDERING = 19;
    static final int THREAD_ORDERING = 20;
    static final int BY_ORDER_RANK = 1;

    // Of a process or a thread.
    static final int PID = 1;
    static final int TID = 2;
    static final int THREAD_NAME = 5;
    static final int PROCESS_NAME = 6;

    // Of an event.
    static final int CATEGORY_ID = 3;
    static final int ARGUMENT = 4;
    static final int TYPE = 9;
    static final int NAME_ID = 10;
    static final int TRACK_UUID = 11;
    static final int COUNTER_VALUE = 44;
    static final int FLOW = 47;
    static final int FLOW_END = 48;

    // The types of event.
    static final int BEGIN = 1;
    static final int END = 2;
    static final int INSTANT = 3;
    static final int COUNT = 4;

    // Of an argument.
    static final int ARGUMENT_NAME_ID = 1;
    static final int UNSIGNED_VALUE = 3;
    static final int SIGNED_VALUE = 4;
    static final int TEXT_ID = 17;

    // The lists of interned texts, and the fields of each text.
    static final int CATEGORIES = 1;
    static final int NAMES = 2;
    static final int ARGUMENT_NAMES = 3;
    static final int ARGUMENT_TEXTS = 29;
    static final int ID = 1;
    static final int TEXT = 2;

    private Proto() {}
}
