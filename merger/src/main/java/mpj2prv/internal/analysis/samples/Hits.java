package mpj2prv.internal.analysis.samples;

/** How many of one thread's samples found some code running, and how many found it anywhere on the stack. */
final class Hits {
    long exclusive;
    long inclusive;
    long firstTime = Long.MAX_VALUE;
}
