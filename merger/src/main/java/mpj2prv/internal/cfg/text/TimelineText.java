package mpj2prv.internal.cfg.text;

import java.io.IOException;
import java.io.OutputStream;
import mpj2prv.internal.cfg.evaluate.Decimals;
import mpj2prv.internal.cfg.evaluate.Evaluation;
import mpj2prv.internal.cfg.language.CfgWindow;
import mpj2prv.internal.cfg.semantic.Timeline;
import mpj2prv.internal.runtime.bytes.ByteText;
import mpj2prv.internal.runtime.store.Block;
import mpj2prv.internal.runtime.store.Chain;
import mpj2prv.internal.trace.Header;

/**
 * A timeline as paramedir writes it: a line for each interval that overlaps the window's time, with the object, the begin, the length and the value.
 *
 * @param namesObjects false where each object gets a file of its own
 * @param inTraceUnits whether times are whole numbers in the unit of the trace's file
 */
public record TimelineText(Evaluation evaluation, CfgWindow window, boolean namesObjects, boolean inTraceUnits)
        implements Evaluation.Encoder {
    private static final int BLOCK_BYTES = 1 << 15;

    @Override
    public void write(int object, Timeline timeline, Chain out) {
        Header header = evaluation.trace.definitions().header();
        long tick = evaluation.nanosecondsPerTick;
        double from = window.begin(header.endTime(), tick);
        double to = window.end(header.endTime(), tick);
        String name = namesObjects ? window.level.numbers(header, object) + "\t" : "";
        StringBuilder text = new StringBuilder();
        while ((double) timeline.end <= from && timeline.end < header.endTime()) {
            timeline.next();
        }
        for (; ; timeline.next()) {
            text.append(name);
            appendTime(text, timeline.begin);
            appendTime(text, timeline.end - timeline.begin);
            Decimals.append(text, timeline.value, 2).append('\n');
            boolean isLast = (double) timeline.end >= to;
            if (isLast || text.length() >= BLOCK_BYTES) {
                out.append(text.toString().getBytes(ByteText.CHARSET), 0, text.length(), 0);
                text.setLength(0);
            }
            if (isLast) {
                return;
            }
        }
    }

    private void appendTime(StringBuilder text, long time) {
        (inTraceUnits
                        ? text.append(time / evaluation.nanosecondsPerTick)
                        : Decimals.append(text, window.unit.of((double) time), 2))
                .append('\t');
    }

    /** Copies what {@link #write} has left in a chain, and frees that. */
    public static void copy(Chain text, OutputStream out) throws IOException {
        Block block = new Block();
        for (int index = 0; index < text.blocks(); index++) {
            text.load(index, block);
            out.write(block.bytes(), block.start(), block.end() - block.start());
        }
        text.release();
    }
}
