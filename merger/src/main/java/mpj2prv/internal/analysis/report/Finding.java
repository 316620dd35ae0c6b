package mpj2prv.internal.analysis.report;

import mpj2prv.internal.analysis.activity.TimelineLink;

/**
 * One cause of lost time. Texts that the trace does not give are empty.
 *
 * @param time what all threads lose together
 * @param delay how long the cause itself lasts
 * @param view what shows its worst case
 */
public record Finding(
        Kind kind, double time, long delay, String task, String function, String site, String text, View view) {

    /** A stretch of time around the link, and the command that shows it. */
    public record View(TimelineLink link, long from, long to, String command) {}

    /** The names are part of the JSON. */
    public enum Kind {
        IMBALANCE("imbalance"),
        LATE_ROOT("lateRoot"),
        LATE_SENDER("lateSender"),
        LATE_RECEIVER("lateReceiver"),
        PIPELINE("pipeline"),
        SLOW_ITERATION("slowIteration"),
        SERIAL_PART("serialPart"),
        TRANSFER("transfer");

        final String word;

        Kind(String word) {
            this.word = word;
        }
    }
}
