package mpj2prv.internal.cfg.semantic;

/** What a thread function works on. */
public record ThreadInput(
        ThreadRecords records,
        int thread,
        EventFilter events,
        MessageFilter messages,
        Parameters parameters,
        WindowUnit unit) {
    long traceEnd() {
        return records.header.endTime();
    }

    boolean passes(MessageRecords record) {
        return messages.passes(record, records.header, unit);
    }
}
