package mpj2prv.internal.timeline.index;

/** One record of a layer other than the messages. Only a wait has a partner. */
public record Interval(int thread, long begin, long end, Layer layer, long value, int partner, long partnerTime) {
    Interval(int thread, long begin, long end, Layer layer, long value) {
        this(thread, begin, end, layer, value, thread, end);
    }

    public static Interval of(Layer layer, IntervalTable records, int row) {
        return layer.id() == Layer.WAITS
                ? new Interval(
                        records.thread(row),
                        records.begin(row),
                        records.end(row),
                        layer,
                        records.value(row),
                        records.partner(row),
                        records.partnerTime(row))
                : new Interval(records.thread(row), records.begin(row), records.end(row), layer, records.value(row));
    }

    public long length() {
        return end - begin;
    }
}
