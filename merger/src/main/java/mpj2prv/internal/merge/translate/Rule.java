package mpj2prv.internal.merge.translate;

import mpj2prv.internal.formats.extrae.RecordCursor;

/** What a kind of record does. The name and the meaning appear in the event reference. */
public record Rule(String name, String meaning, Action action, Reach reach) {
    public Rule(String name, String meaning, Action action) {
        this(name, meaning, action, Reach.ALL_THREADS);
    }

    public Rule reaching(Reach narrower) {
        return new Rule(name, meaning, action, narrower);
    }

    public interface Action {
        void apply(EventEntry row, RecordCursor record, TracedThread thread);
    }
}
