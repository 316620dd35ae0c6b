package mpj2prv.internal.formats.paraver;

/** Hears what is wrong with the lines that its rank parses, one call at a time. Reading goes on afterwards. */
public interface LineChecker {
    void malformed(long line, String cause);

    /** The record on that line is earlier than one before it in the file. */
    void stepsBack(long line, long time, long latest);
}
