package mpj2prv.internal.translate;

import mpj2prv.internal.extrae.RecordCursor;

/** Takes a task's records one by one. */
public interface RecordVisitor {
    void visit(int thread, RecordCursor record);
}
