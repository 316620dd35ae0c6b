package mpj2prv.internal.edit.tools;

import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import mpj2prv.internal.edit.CutLimits;
import mpj2prv.internal.edit.Cutter;
import mpj2prv.internal.runtime.bytes.ByteText;
import mpj2prv.internal.runtime.diagnostics.Terminal;
import mpj2prv.internal.runtime.numbers.NumberRanges;
import mpj2prv.internal.trace.CutOptions;
import mpj2prv.internal.trace.Labels;
import mpj2prv.internal.trace.RecordFilter;
import mpj2prv.internal.trace.Span;
import mpj2prv.internal.trace.segments.Trace;
import mpj2prv.internal.trace.segments.TraceTool;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;

/** paramedir's {@code --filter}. */
public final class FilterTool implements TraceTool {
    /** Some event types, with all their values if none is listed. */
    private record Types(NumberRanges numbers, LongSet values) {}

    private final XmlSection xml;
    private final boolean dropsStates;
    private final boolean dropsEvents;
    private final boolean dropsMessages;

    /** Empty for all. */
    private final List<String> stateNames;

    private final long leastStateTicks;
    private final List<Types> types = new ArrayList<>();
    private final boolean dropsListedTypes;
    private final long leastSize;

    public FilterTool(Path file) {
        xml = XmlSection.read(file, "filter")
                .allowing(
                        "discard_states",
                        "discard_events",
                        "discard_communications",
                        "states",
                        "min_state_time",
                        "types",
                        "comms");
        dropsStates = xml.flag("discard_states", false);
        dropsEvents = xml.flag("discard_events", false);
        dropsMessages = xml.flag("discard_communications", false);
        Optional<XmlSection> states = xml.child("states").map(section -> section.allowing("min_state_time"));
        stateNames = Arrays.stream(
                        StringUtils.split(states.map(XmlSection::text).orElse(""), ','))
                .map(String::strip)
                .filter(name -> !dropsStates && !name.equalsIgnoreCase("All"))
                .toList();
        leastStateTicks = states.orElse(xml).number("min_state_time", xml.number("min_state_time", 0));
        Optional<XmlSection> listed = xml.child("types").map(section -> section.allowing("type"));
        String use =
                listed.map(section -> section.element().getAttribute("use")).orElse("");
        if (!Strings.CI.equalsAny(use, "", "keep", "discard")) {
            throw listed.orElseThrow().fault("has an unknown use", "write use=\"discard\", or none");
        }
        dropsListedTypes = use.equalsIgnoreCase("discard");
        for (XmlSection type : listed.map(section -> section.children("type")).orElse(List.of())) {
            Types some = new Types(new NumberRanges(), new LongOpenHashSet());
            type.allowing("value").addRangesTo(some.numbers);
            type.children("value").forEach(value -> some.values.add(value.number()));
            types.add(some);
        }
        leastSize = xml.number("comms", 0);
    }

    private IntSet statesIn(Labels labels) {
        IntSet states = new IntOpenHashSet();
        for (String name : stateNames) {
            int[] named = labels.states()
                    .keySet()
                    .intStream()
                    .filter(state -> ByteText.decode(labels.stateName(state)).equalsIgnoreCase(name))
                    .toArray();
            if (named.length == 0) {
                throw xml.fault(
                        "lists the state \"" + Terminal.printable(name) + "\", which the trace's labels lack",
                        "write it as in the .pcf");
            }
            Arrays.stream(named).forEach(states::add);
        }
        return states;
    }

    @Override
    public Trace apply(Trace trace, long nanosecondsPerTick) {
        IntSet states = statesIn(trace.definitions().labels());
        CutOptions options = new CutOptions();
        options.records = new RecordFilter() {
            @Override
            public boolean keepsState(int state, long length) {
                return !dropsStates
                        && (states.isEmpty() || states.contains(state))
                        && length / nanosecondsPerTick >= leastStateTicks;
            }

            @Override
            public boolean keepsEvent(int type, long value) {
                return !dropsEvents && (types.isEmpty() || isListed(type, value) != dropsListedTypes);
            }

            @Override
            public boolean keepsMessage(long size) {
                return !dropsMessages && size >= leastSize;
            }
        };
        return Cutter.cut(trace, options, CutLimits.of(Span.ALL), false);
    }

    private boolean isListed(int type, long value) {
        for (Types some : types) {
            if (some.numbers.contains(Integer.toUnsignedLong(type))
                    && (some.values.isEmpty() || some.values.contains(value))) {
                return true;
            }
        }
        return false;
    }
}
