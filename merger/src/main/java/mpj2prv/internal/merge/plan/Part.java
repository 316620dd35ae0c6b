package mpj2prv.internal.merge.plan;

import java.util.List;

/** The files that a thread can have, in the order that records of equal time are read from them. */
public enum Part {
    RECORDS(".mpit", 1),
    UNFINISHED_RECORDS(".ttmp", 2),
    SAMPLES(".sample", 4),
    UNFINISHED_SAMPLES(".stmp", 8),
    ONLINE(".online", 16),
    UNFINISHED_ONLINE(".otmp", 32),
    SYMBOLS(".sym", 64),
    MAPS(".maps", 128);

    static final List<Part> ALL = List.of(values());
    static final List<Part> WITH_RECORDS = ALL.subList(0, 6);

    final String extension;
    final int bit;

    Part(String extension, int bit) {
        this.extension = extension;
        this.bit = bit;
    }

    boolean isUnfinished() {
        return extension.endsWith("tmp");
    }
}
