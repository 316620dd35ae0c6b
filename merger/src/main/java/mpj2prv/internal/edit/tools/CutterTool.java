package mpj2prv.internal.edit.tools;

import java.nio.file.Path;
import java.util.function.LongUnaryOperator;
import mpj2prv.internal.edit.CutLimits;
import mpj2prv.internal.edit.Cutter;
import mpj2prv.internal.trace.CutOptions;
import mpj2prv.internal.trace.Header;
import mpj2prv.internal.trace.segments.Trace;
import mpj2prv.internal.trace.segments.TraceTool;

/** paramedir's {@code --cutter}. */
public final class CutterTool implements TraceTool {
    private final XmlSection xml;
    private final CutOptions options = new CutOptions();
    private final CutLimits.Rules rules;

    /** Whether the two limits are in the trace's units, and not percentages. */
    private final boolean isByTime;

    private final long first;
    private final long last;

    public CutterTool(Path file) {
        xml = XmlSection.read(file, "cutter")
                .allowing(
                        "tasks",
                        "max_trace_size",
                        "by_time",
                        "minimum_time",
                        "maximum_time",
                        "minimum_time_percentage",
                        "maximum_time_percentage",
                        "original_time",
                        "break_states",
                        "remove_first_states",
                        "remove_last_states",
                        "keep_events");
        if (xml.number("max_trace_size", 0) != 0) {
            throw xml.fault(
                    "has a <max_trace_size> other than 0, which is not supported", "choose an earlier end instead");
        }
        xml.child("tasks").ifPresent(tasks -> tasks.addRangesTo(options.tasks));
        isByTime = xml.flag("by_time", false);
        first = xml.number(isByTime ? "minimum_time" : "minimum_time_percentage", 0);
        last = xml.number(isByTime ? "maximum_time" : "maximum_time_percentage", isByTime ? 0 : 100);
        if (first < 0 || last <= first || (!isByTime && last > 100)) {
            throw xml.fault(
                    "goes from " + first + " to " + last + (isByTime ? "" : " percent"),
                    "give a maximum above the minimum, within the trace");
        }
        boolean keepsTimes = xml.flag("original_time", true);
        CutLimits.Crossing usual =
                xml.flag("break_states", true) && !keepsTimes ? CutLimits.Crossing.CLIP : CutLimits.Crossing.KEEP;
        rules = new CutLimits.Rules(
                xml.flag("remove_first_states", false) ? CutLimits.Crossing.DROP : usual,
                xml.flag("remove_last_states", false) ? CutLimits.Crossing.DROP : usual,
                xml.flag("keep_events", false),
                keepsTimes);
    }

    @Override
    public Trace apply(Trace trace, long nanosecondsPerTick) {
        Header header = trace.definitions().header();
        long ticks = header.endTime() / nanosecondsPerTick;
        LongUnaryOperator time = given -> nanosecondsPerTick
                * (isByTime ? Math.min(given, ticks) : ticks / 100 * given + ticks % 100 * given / 100);
        if (time.applyAsLong(first) >= header.endTime()) {
            throw xml.fault("begins at " + first + ", but the trace ends at " + ticks, "choose an earlier time");
        }
        CutLimits limits = CutLimits.of(
                trace,
                time.applyAsLong(first),
                time.applyAsLong(last),
                rules,
                options.tasks.chooseTasks(header.tasks()));
        return Cutter.cut(trace, options, limits, false);
    }
}
