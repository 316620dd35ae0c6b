package mpj2prv.internal.merge.edit;

import mpj2prv.internal.trace.segments.Message;
import mpj2prv.internal.trace.segments.MessageOutput;
import mpj2prv.internal.trace.segments.TaskThreads;

/** Keeps the messages that both leave and arrive within the span. */
record MessageCutter(MessageOutput output, Span span) implements MessageOutput {
    @Override
    public void start(TaskThreads sender) {
        output.start(sender);
    }

    @Override
    public boolean wants(long sent, long received) {
        return span.holdsMessage(sent, received);
    }

    @Override
    public void message(long[] message) {
        message[Message.LOGICAL_SEND] -= span.from();
        message[Message.PHYSICAL_RECEIVE] -= span.from();
        message[Message.PHYSICAL_SEND] = span.clip(message[Message.PHYSICAL_SEND]);
        message[Message.LOGICAL_RECEIVE] = span.clip(message[Message.LOGICAL_RECEIVE]);
        output.message(message);
    }

    @Override
    public void finish() {
        output.finish();
    }
}
