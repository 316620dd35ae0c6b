package mpj2prv.internal.merge.translate;

import mpj2prv.internal.formats.extrae.RecordCursor;

/** Takes a task's records one by one. */
public interface RecordVisitor {
    void visit(int thread, RecordCursor record);
}
