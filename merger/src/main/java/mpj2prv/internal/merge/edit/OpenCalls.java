package mpj2prv.internal.merge.edit;

import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.List;
import mpj2prv.internal.trace.EventShape;
import mpj2prv.internal.trace.Reference;
import mpj2prv.internal.trace.Roles;
import mpj2prv.internal.trace.segments.Actor;
import mpj2prv.internal.trace.segments.TaskOutput;

/** The calls and values that are in force on each of a task's rows: at the start of a cut, and at its end. */
final class OpenCalls {
    /** Deeper than real calls nest. It keeps a type whose ends are lost from growing with the trace. */
    private static final int DEEPEST = 1024;

    /** What is in force at one edge, outermost first. */
    private static final class Stack {
        final LongArrayList values = new LongArrayList(2);
        long time;
        Reference reference = Reference.NONE;

        Stack copy() {
            Stack copy = new Stack();
            copy.values.addAll(values);
            copy.time = time;
            copy.reference = reference;
            return copy;
        }

        void note(EventShape shape, long at, long value, Reference itsReference) {
            // Records can step back in time. Calls still pair up in the order traced, but of levels the latest holds.
            if (at < time && shape != EventShape.NESTED) {
                return;
            }
            time = at;
            boolean opens = value != 0 || itsReference != Reference.NONE || shape == EventShape.SETTING;
            if (!values.isEmpty() && (!opens || shape != EventShape.NESTED || values.size() == DEEPEST)) {
                values.popLong();
            }
            if (opens) {
                values.add(value);
                reference = itsReference;
            }
        }
    }

    /** One type on one row. */
    private static final class Track {
        final Stack atStart = new Stack();
        /** The very same stack until the first event after the start. */
        Stack atEnd = atStart;

        long key = -1;
        int type;
        EventShape shape;
        long actor;
    }

    private final Roles roles;
    private final Long2ObjectOpenHashMap<Track> tracks = new Long2ObjectOpenHashMap<>();
    private final List<Track> inOrder = new ArrayList<>();
    private Track latest = new Track();

    OpenCalls(Roles roles) {
        this.roles = roles;
    }

    void clear() {
        tracks.clear();
        inOrder.clear();
        latest = new Track();
    }

    /** Takes each event before the cut's end, and returns whether it is to be written as it is. */
    boolean passes(Span span, long actor, long time, int type, long value, Reference reference) {
        // A call that begins or ends right at the start is settled when the calls are opened again.
        boolean early = time <= span.from() && span.from() > 0;
        boolean lasts = note(actor, time, type, value, reference, early);
        return time >= span.from() && !(early && lasts);
    }

    /** Returns whether the type is one whose values last. */
    private boolean note(long actor, long time, int type, long value, Reference reference, boolean beforeStart) {
        int row = Actor.virtualThread(actor) == 0 ? Actor.thread(actor) + 1 : Actor.virtualThread(actor);
        long key = ((long) row << 32) | Integer.toUnsignedLong(type);
        Track track = latest.key == key ? latest : find(key, type);
        if (track.shape == EventShape.POINT) {
            return false;
        }
        latest = track;
        track.actor = actor;
        if (!beforeStart && track.atEnd == track.atStart) {
            track.atEnd = track.atStart.copy();
        } else if (beforeStart && track.atEnd != track.atStart) {
            track.atStart.note(track.shape, time, value, reference);
        }
        track.atEnd.note(track.shape, time, value, reference);
        return true;
    }

    private Track find(long key, int type) {
        Track track = tracks.get(key);
        if (track == null) {
            track = new Track();
            track.key = key;
            track.type = type;
            track.shape = roles.of(type).shape();
            tracks.put(key, track);
            inOrder.add(track);
        }
        return track;
    }

    void reopen(TaskOutput output) {
        for (Track track : inOrder) {
            for (int i = 0; i < track.atStart.values.size(); i++) {
                output.event(track.actor, 0, track.type, track.atStart.values.getLong(i), track.atStart.reference);
            }
        }
    }

    void close(TaskOutput output, long time) {
        for (Track track : inOrder) {
            for (int i = 0; i < track.atEnd.values.size() && track.shape != EventShape.SETTING; i++) {
                output.event(track.actor, time, track.type, 0, Reference.NONE);
            }
        }
    }
}
