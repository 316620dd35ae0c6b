package mpj2prv.internal.trace.segments;

import mpj2prv.internal.trace.Header;

/** A rank's segments, and all that it takes to read them as the records of a trace. */
public record StoredTrace(Header header, RankSegments segments, Places places, Ids ids) {}
