package mpj2prv.internal.merge.translate;

import mpj2prv.internal.formats.extrae.RecordCursor;

/** What a kind of record does. The name and the meaning appear in the event reference. */
public record Rule(String name, String meaning, Action action) {
    public interface Action {
        void apply(EventEntry row, RecordCursor record, TracedThread thread);
    }
}
