package mpj2prv.internal.analysis.report;

import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.io.Serializable;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.numbers.Units;
import mpj2prv.internal.runtime.ranks.Ranks;
import mpj2prv.internal.runtime.text.Json;
import mpj2prv.internal.trace.Definitions;
import mpj2prv.internal.trace.Fold;
import mpj2prv.internal.trace.Header;
import mpj2prv.internal.trace.Needs;
import mpj2prv.internal.trace.Records;
import mpj2prv.internal.trace.Role;
import mpj2prv.internal.trace.TraceRecords;

/** {@code inspect} of a trace: how many records it has, and which event types, among them those that can mark a cut. */
public final class Contents implements Fold, Serializable {
    /** A file of garbage must not fill the memory with types. */
    private static final int MOST_TYPES = 200_000;

    /** The events of one type. Of their values, 0 does not count, since it only ends the one before. */
    private static final class Events implements Serializable {
        long count;
        long firstTime = Long.MAX_VALUE;
        long lastTime;
        long least = -1;
        long most;

        void add(long moreEvents, long from, long to, long low, long high) {
            count += moreEvents;
            firstTime = Math.min(firstTime, from);
            lastTime = Math.max(lastTime, to);
            least = low != 0 && Long.compareUnsigned(low, least) < 0 ? low : least;
            most = Long.compareUnsigned(high, most) > 0 ? high : most;
        }
    }

    private final transient Definitions definitions;
    private final Long2ObjectOpenHashMap<Events> byType = new Long2ObjectOpenHashMap<>();
    private long states;
    private long messages;
    private long endTime;

    private Contents(Definitions definitions) {
        this.definitions = definitions;
        endTime = definitions.header().endTime();
    }

    /** Returns the contents on rank 0. All ranks call this together. */
    public static Optional<Contents> of(TraceRecords trace, Ranks ranks) {
        Contents all = new Contents(trace.definitions());
        trace.dealByTask(Needs.ALL_RECORDS, () -> new Contents(trace.definitions()))
                .forEach(all::add);
        ranks.sendToRoot(all, all::add);
        return ranks.isRoot() ? Optional.of(all) : Optional.empty();
    }

    @Override
    public void accept(Records record) {
        while (record.next()) {
            long time = record.time();
            endTime = Math.max(endTime, record.latestTime());
            states += record.kind() == Records.STATE ? 1 : 0;
            messages += record.kind() == Records.MESSAGE ? 1 : 0;
            for (int event = 0; record.kind() == Records.EVENTS && event < record.events(); event++) {
                eventsOf(Integer.toUnsignedLong(record.type(event)))
                        .add(1, time, time, record.value(event), record.value(event));
            }
        }
    }

    private Events eventsOf(long type) {
        Events events = byType.get(type);
        if (events == null) {
            if (byType.size() == MOST_TYPES) {
                throw new Failure("the trace has more than the limit of " + MOST_TYPES + " event types to list");
            }
            events = new Events();
            byType.put(type, events);
        }
        return events;
    }

    private void add(Contents other) {
        states += other.states;
        messages += other.messages;
        endTime = Math.max(endTime, other.endTime);
        other.byType.forEach(
                (type, more) -> eventsOf(type).add(more.count, more.firstTime, more.lastTime, more.least, more.most));
    }

    private long[] types() {
        return byType.keySet().longStream().sorted().toArray();
    }

    private long events() {
        return byType.values().stream().mapToLong(events -> events.count).sum();
    }

    private Role roleOf(long type) {
        return definitions.roles().of((int) type).role();
    }

    private String labelOf(long type) {
        return definitions.labels().typeLabel((int) type).orElse("");
    }

    private static String word(Role role) {
        return role.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public String text() {
        Header header = definitions.header();
        TextTable types = new TextTable().row("Event type", "Role", "Events");
        TextTable markers = new TextTable().row("Marker for -between", "Values", "First", "Last");
        boolean anyMarker = false;
        for (long type : types()) {
            Events events = byType.get(type);
            String name = (type + " " + labelOf(type)).strip();
            types.row(name, word(roleOf(type)), String.valueOf(events.count));
            if (roleOf(type) == Role.USER && events.most != 0) {
                anyMarker = true;
                String values = Long.toUnsignedString(events.least) + " to " + Long.toUnsignedString(events.most);
                markers.row(name, values, Units.time(events.firstTime), Units.time(events.lastTime));
            }
        }
        return "Applications: " + header.applications()
                + "\nTasks:        " + header.tasks()
                + "\nThreads:      " + header.threads()
                + "\nNodes:        " + header.nodes()
                + "\nStates:       " + states
                + "\nEvents:       " + events()
                + "\nMessages:     " + messages
                + "\nDuration:     " + Units.time(endTime) + "\n"
                + (byType.isEmpty() ? "" : "\n" + types)
                + (anyMarker ? "\n" + markers : "");
    }

    public Json.Fields json() {
        Header header = definitions.header();
        return Json.with("applications", header.applications())
                .with("tasks", header.tasks())
                .with("threads", header.threads())
                .with("nodes", header.nodes())
                .with("states", states)
                .with("events", events())
                .with("messages", messages)
                .with("durationNs", endTime)
                .with("eventTypes", Arrays.stream(types()).mapToObj(type -> json(type, byType.get(type))));
    }

    private Json.Fields json(long type, Events events) {
        return Json.with("type", type)
                .with("label", labelOf(type))
                .with("role", word(roleOf(type)))
                .with("events", events.count)
                .with("firstNs", events.firstTime)
                .with("lastNs", events.lastTime)
                .with("least", events.most == 0 ? null : new BigInteger(Long.toUnsignedString(events.least)))
                .with("most", events.most == 0 ? null : new BigInteger(Long.toUnsignedString(events.most)));
    }
}
