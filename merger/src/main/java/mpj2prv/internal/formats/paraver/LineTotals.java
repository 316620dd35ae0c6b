package mpj2prv.internal.formats.paraver;

import java.util.concurrent.atomic.LongAccumulator;
import java.util.concurrent.atomic.LongAdder;

/** What parsing finds out about a file as a whole. The threads of a rank share one. */
final class LineTotals {
    /** The latest time of any record. */
    final LongAccumulator reach = new LongAccumulator(Math::max, 0);

    /** Comments and records of kind 4, which no reader passes on. */
    final LongAdder skipped = new LongAdder();
}
