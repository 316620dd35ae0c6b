package mpj2prv.internal.cfg.semantic;

import mpj2prv.internal.trace.Header;

/**
 * Which records of messages a window sees.
 *
 * @param level that of the window, at which {@code from} and {@code to} number their objects from 1
 */
public record MessageFilter(
        boolean logical,
        boolean physical,
        boolean withinNodes,
        boolean betweenNodes,
        ObjectLevel level,
        Condition from,
        Condition to,
        boolean needsBothEnds,
        Condition tag,
        Condition size,
        boolean needsTagAndSize,
        Condition bandwidth) {

    /** A physical receive that completes its message also counts as a logical record. */
    public boolean passes(MessageRecords record, Header header, WindowUnit unit) {
        boolean isOfKind = record.isLogical() ? logical : physical || (logical && record.isCompletion());
        return isOfKind && passesMessage(record, header, unit);
    }

    private boolean passesMessage(MessageRecords record, Header header, WindowUnit unit) {
        boolean staysOnNode =
                header.nodeOf(header.taskOf(record.sender())) == header.nodeOf(header.taskOf(record.receiver()));
        if (!(staysOnNode ? withinNodes : betweenNodes)) {
            return false;
        }
        // The true left side of an "or" accepts the message, whatever the later tests say.
        boolean hasSender = from.passes(level.objectOfThread(header, record.sender(), record.senderCpu()) + 1);
        if (hasSender != needsBothEnds) {
            return hasSender;
        }
        if (!to.passes(level.objectOfThread(header, record.receiver(), record.receiverCpu()) + 1)) {
            return false;
        }
        boolean hasTag = tag.passes((double) record.tag());
        if (hasTag != needsTagAndSize) {
            return hasTag;
        }
        return size.passes((double) record.size()) && bandwidth.passes(bandwidthOf(record, 1, unit));
    }

    /** The message's size over {@code divisor} and over its duration, whose ends depend on the records that pass. */
    double bandwidthOf(MessageRecords record, double divisor, WindowUnit unit) {
        long time = logical && record.logicalReceive() > record.physicalReceive()
                ? record.logicalReceive() - record.logicalSend()
                : record.physicalReceive() - (physical ? record.physicalSend() : record.logicalSend());
        return time == 0 ? 0 : (double) record.size() / divisor / unit.of((double) Math.abs(time));
    }
}
