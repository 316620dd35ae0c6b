package mpj2prv.internal.formats.paraver;

import java.util.List;
import mpj2prv.internal.trace.Header;

/**
 * A header, and how its file spells it.
 *
 * @param announcedCommunicators how many communicator lines the first line promises
 * @param communicatorLines how many there are, also those that cannot be read
 * @param oddities what is wrong with it, but does not keep Paraver from loading the trace
 * @param bytes where the records begin
 * @param isCut whether a comment says that Paraver's cutter wrote the file
 */
public record FileHeader(
        Header header,
        long nanosecondsPerTick,
        long announcedCommunicators,
        int communicatorLines,
        List<String> oddities,
        long bytes,
        long lines,
        long comments,
        boolean isCut) {}
