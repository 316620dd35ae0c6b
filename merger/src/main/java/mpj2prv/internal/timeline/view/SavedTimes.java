package mpj2prv.internal.timeline.view;

import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import mpj2prv.internal.analysis.activity.ThreadTimes;
import mpj2prv.internal.runtime.base.Budget;
import mpj2prv.internal.runtime.base.Json;
import mpj2prv.internal.timeline.index.Interval;
import mpj2prv.internal.timeline.index.TimePerValue;
import mpj2prv.internal.timeline.index.TraceIndex;
import mpj2prv.internal.timeline.index.Window;
import mpj2prv.internal.trace.Definitions;
import mpj2prv.internal.trace.Header;
import mpj2prv.internal.trace.Role;
import mpj2prv.internal.trace.Roles;
import mpj2prv.internal.trace.State;
import mpj2prv.internal.trace.Trait;

/** What a saved page needs to work out the efficiencies of a selection. {@code saved-efficiency.js} does that. */
final class SavedTimes {
    private static final int MOST_SLICES = 50;

    private final TraceIndex index;
    private final ThreadTimes[] times;

    SavedTimes(TraceIndex index, ThreadTimes[] times) {
        this.index = index;
        this.times = times;
    }

    /** Summed bars would only give estimates, so a page with those gets even slices of its time, of {@code most} numbers each way. */
    void write(JsonWriter out, Window window, boolean barsAreExact, int most) throws IOException {
        Definitions definitions = index.definitions();
        Header header = definitions.header();
        out.beginObject().name("inBursts").value(Arrays.stream(times).anyMatch(own -> own.inBursts));
        Json.numbers(out.name("hasRegions"), times.length, thread -> times[thread].regions > 0 ? 1 : 0);
        writeCallsInRegions(out.name("callsInRegions"), window, most);
        out.name("running").value(String.valueOf(State.RUNNING.number()));
        out.name("untraced").value(String.valueOf(State.NOT_TRACING.number()));
        Json.list(
                out.name("inactive"),
                List.of(State.IDLE, State.NOT_CREATED),
                state -> out.value(String.valueOf(state.number())));
        Json.numbers(
                out.name("isStream"),
                times.length,
                thread -> times[thread].isStream(thread, header, definitions.rowNames()) ? 1 : 0);
        Json.numbers(out.name("hasStates"), times.length, thread -> times[thread].hasStates ? 1 : 0);
        Json.numbers(out.name("callsMpi"), times.length, thread -> times[thread].calls > 0 ? 1 : 0);
        long length = window.to() - window.from();
        int slices = barsAreExact ? 0 : Budget.clamp(Math.min(length, most / times.length), 1, MOST_SLICES);
        out.name("slices").beginArray();
        for (int slice = 0; slice < slices; slice++) {
            long from = window.from() + length / slices * slice;
            writeSlice(out, from, slice == slices - 1 ? window.to() : from + length / slices);
        }
        out.endArray().endObject();
    }

    /** Only where other threads of a task call MPI too does it matter which calls of its first lie in parallel regions. */
    private void writeCallsInRegions(JsonWriter out, Window window, int most) throws IOException {
        Header header = index.definitions().header();
        Roles roles = index.definitions().roles();
        List<Interval> found = new ArrayList<>();
        for (int task = 0; task < header.tasks(); task++) {
            int first = header.firstThreadOf(task);
            if (times[first].regions > 0
                    && Arrays.stream(times, first + 1, first + header.threadsOf(task))
                            .anyMatch(other -> other.calls > 0)) {
                Window own = new Window(window.from(), window.to(), first, first);
                NavigableMap<Long, Long> regions = new TreeMap<>();
                boolean all = scan(
                                roles.typesWith(Trait.PARALLEL_REGION),
                                own,
                                region -> regions.put(region.begin(), region.end()),
                                () -> regions.size() <= most)
                        && scan(
                                roles.typesOf(Role.MPI_CALL),
                                own,
                                call -> {
                                    Map.Entry<Long, Long> region = regions.floorEntry(call.begin());
                                    if (region != null && region.getValue() >= call.end()) {
                                        found.add(call);
                                    }
                                },
                                () -> found.size() <= most);
                if (!all) {
                    out.nullValue();
                    return;
                }
            }
        }
        Json.list(
                out,
                found,
                call -> out.beginArray()
                        .value(call.thread())
                        .value(call.begin())
                        .value(call.length())
                        .endArray());
    }

    /** Returns whether there was room for all. */
    private boolean scan(int[] types, Window window, Consumer<Interval> visitor, BooleanSupplier hasRoom) {
        return index.layersOf(types)
                .allMatch(layer -> index.scan(layer, window, (records, row) -> {
                    if (!layer.isBlank(records.value(row))) {
                        visitor.accept(Interval.of(layer, records, row));
                    }
                    return hasRoom.getAsBoolean();
                }));
    }

    private void writeSlice(JsonWriter out, long from, long to) throws IOException {
        long[] useful = new long[times.length];
        long[] untraced = new long[times.length];
        long[] active = new long[times.length];
        long[] inMpi = new long[times.length];
        TimePerValue.of(index, index.states(), from, to, (thread, state, time) -> {
            useful[thread] += state == State.RUNNING.number() ? time : 0;
            untraced[thread] += state == State.NOT_TRACING.number() ? time : 0;
            boolean isActive = state != State.IDLE.number() && state != State.NOT_CREATED.number();
            active[thread] += isActive && state != State.NOT_TRACING.number() ? time : 0;
        });
        boolean isHybrid = times.length > index.definitions().header().tasks();
        if (isHybrid) {
            index.layersOf(index.definitions().roles().typesOf(Role.MPI_CALL))
                    .forEach(calls -> TimePerValue.of(
                            index, calls, from, to, (thread, call, time) -> inMpi[thread] += call == 0 ? 0 : time));
        }
        out.beginObject().name("from").value(from).name("to").value(to);
        Json.numbers(out.name("useful"), times.length, thread -> useful[thread]);
        Json.numbers(out.name("untraced"), times.length, thread -> untraced[thread]);
        Json.numbers(out.name("active"), times.length, thread -> isHybrid ? active[thread] : 0);
        Json.numbers(out.name("inMpi"), times.length, thread -> inMpi[thread]);
        out.endObject();
    }
}
