package mpj2prv.internal.cfg.semantic;

import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;

/** An interval begins with each record of a message that concerns the function and passes the filter. */
final class MessageTimeline extends Timeline {
    /** Bandwidths are added in multiples of this, so that taking each away again leaves exactly 0. */
    private static final double BANDWIDTH_GRAIN = 1e-12;

    private final ThreadInput input;
    private final Predicate<MessageRecords> concerns;
    private final ToDoubleFunction<MessageRecords> rule;
    private final MessageRecords record;

    MessageTimeline(ThreadInput input, Predicate<MessageRecords> concerns, ToDoubleFunction<MessageRecords> rule) {
        this.input = input;
        this.concerns = concerns;
        this.rule = rule;
        record = input.records().messages(input.thread());
        lookAhead();
    }

    @Override
    public void next() {
        begin = end;
        cpu = record.cpu();
        value = rule.applyAsDouble(record);
        record.next();
        lookAhead();
    }

    private void lookAhead() {
        while (record.exists() && !(concerns.test(record) && input.passes(record))) {
            record.next();
        }
        end = record.exists() ? record.time() : input.traceEnd();
    }

    /** 1 if the record begins the message's flight, -1 if it ends that, and else 0. A flight that ends no later than it begins does not count, unless {@code backwards} ones alone are asked for. */
    private static int changeOf(MessageRecords record, MessageFilter filter, boolean backwards) {
        long from = filter.logical() ? record.logicalSend() : record.physicalSend();
        long to = filter.logical()
                ? Math.max(record.logicalReceive(), record.physicalReceive())
                : record.physicalReceive();
        boolean isEdge = filter.logical()
                ? (record.isReceive() ? record.isCompletion() : record.isLogical())
                : !record.isLogical();
        return !isEdge || (backwards ? to > from : to <= from) ? 0 : record.isReceive() == backwards ? 1 : -1;
    }

    /** The sum of an amount over the messages that are in flight from the thread, or to it. */
    static Timeline inFlight(
            ThreadInput input, boolean ofSender, boolean backwards, ToLongFunction<MessageRecords> amount) {
        long[] sum = {0};
        return new MessageTimeline(input, record -> record.isOnSender() == ofSender, record ->
                (double) (sum[0] += changeOf(record, input.messages(), backwards) * amount.applyAsLong(record)));
    }

    static Timeline bandwidth(ThreadInput input, boolean ofSender) {
        // Whole units and their fractions are summed apart, since one long would overflow on a fast network.
        long[] sums = {0, 0};
        long grains = Math.round(1 / BANDWIDTH_GRAIN);
        MessageFilter filter = input.messages();
        return new MessageTimeline(input, record -> record.isOnSender() == ofSender, record -> {
            double rate = filter.bandwidthOf(record, input.parameters().first(), input.unit());
            int change = changeOf(record, filter, false);
            sums[0] += change * (long) rate;
            sums[1] += change * (long) (rate % 1 * (double) grains);
            return (double) sums[0] + (double) sums[1] / (double) grains;
        });
    }

    /** The sender of the next message to complete, from 1, whatever the filter says of that one. */
    static Timeline nextSender(ThreadInput input) {
        MessageRecords ahead = input.records().messages(input.thread());
        return new MessageTimeline(input, record -> record.isOwn() && record.isReceive(), record -> {
            while (ahead.exists()
                    && (ahead.position() <= record.position()
                            || !ahead.isOwn()
                            || !ahead.isReceive()
                            || ahead.isLogical() != (ahead.logicalReceive() >= ahead.physicalReceive()))) {
                ahead.next();
            }
            return ahead.exists() ? ahead.sender() + 1 : 0;
        });
    }
}
