package mpj2prv.internal.merge;

import java.io.PrintStream;
import java.util.List;
import mpj2prv.internal.formats.extrae.RecordCursor;
import mpj2prv.internal.formats.extrae.RecordFile;
import mpj2prv.internal.merge.plan.Losses;
import mpj2prv.internal.merge.plan.MergeJob;
import mpj2prv.internal.merge.plan.Plan;
import mpj2prv.internal.merge.plan.Task;
import mpj2prv.internal.merge.plan.ThreadFiles;
import mpj2prv.internal.runtime.diagnostics.Anomaly;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.diagnostics.Tally;

/** {@code -dump}: rank 0 prints the records as they are, file by file. */
public final class Dump {
    private static final int CHUNK_CHARACTERS = 1 << 16;

    private Dump() {}

    public static void print(MergeJob job, Plan plan) {
        int number = 0;
        for (Task task : job.ranks().isRoot() ? plan.tasks() : List.<Task>of()) {
            for (ThreadFiles thread : task.threads()) {
                if (!task.files(thread.thread()).isEmpty()) {
                    job.terminal().out().println("File " + number++ + " (object " + thread.number() + ")");
                }
                for (RecordFile file : task.files(thread.thread())) {
                    print(job, task, file);
                }
            }
        }
    }

    private static void print(MergeJob job, Task task, RecordFile file) {
        PrintStream out = job.terminal().out();
        StringBuilder text = new StringBuilder();
        try (RecordCursor record = file.scan(task.start())) {
            while (record.next()) {
                append(record, job.options().dumpTimes, text);
                if (text.length() > CHUNK_CHARACTERS) {
                    out.print(text);
                    text.setLength(0);
                    if (out.checkError()) {
                        throw new Failure("cannot write to standard output");
                    }
                }
            }
            out.print(text);
            if (record.isDamaged()) {
                new Losses(job.options().input.salvage, new Tally())
                        .report(
                                Anomaly.DAMAGED_FILE,
                                file.path() + ", byte " + record.offset(),
                                "zeros or garbage stand where a record should");
            }
        }
    }

    /** Which parameters mean something depends on the type, so all are shown. */
    private static void append(RecordCursor record, boolean withTime, StringBuilder text) {
        text.append("TIME: ").append(withTime ? Long.toUnsignedString(record.time()) : "-");
        text.append(" EV: ").append(record.type()).append(" VAL: ").append(Long.toUnsignedString(record.value()));
        text.append(" PARAM: ").append(Long.toUnsignedString(record.param()));
        text.append(" TARGET: ").append(record.partner()).append(" SIZE: ").append(record.size());
        text.append(" TAG: ")
                .append(record.tag())
                .append(" COMM: ")
                .append(record.communicator())
                .append(" AUX: ")
                .append(record.aux());
        for (int slot = 0; record.hasCounters() && slot < record.slots(); slot++) {
            text.append(slot == 0 ? " COUNTERS: " : " ").append(record.slot(slot));
        }
        text.append('\n');
    }
}
