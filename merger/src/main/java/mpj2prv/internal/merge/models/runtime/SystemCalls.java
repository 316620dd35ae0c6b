package mpj2prv.internal.merge.models.runtime;

import mpj2prv.internal.formats.extrae.RecordCursor;
import mpj2prv.internal.merge.translate.EventEntry;
import mpj2prv.internal.merge.translate.EventType;
import mpj2prv.internal.merge.translate.Model;
import mpj2prv.internal.merge.translate.Reach;
import mpj2prv.internal.merge.translate.Rule;
import mpj2prv.internal.merge.translate.Rules;
import mpj2prv.internal.merge.translate.TracedThread;
import mpj2prv.internal.runtime.threads.Budget;
import mpj2prv.internal.trace.CallKind;
import mpj2prv.internal.trace.Reference;
import mpj2prv.internal.trace.State;
import mpj2prv.internal.trace.Trait;

/** Input and output, processes, and other system calls. */
final class SystemCalls {
    private static final int DESCRIPTOR = 40_000_010;
    private static final int BYTES = 40_000_011;
    private static final int DESCRIPTOR_KIND = 40_000_013;
    private static final int FILE_NAME = 40_000_059;
    private static final int REQUEST = 40_000_068;

    private static final Rule IO = new Rule(
                    "input or output",
                    "A call in steps, which add its descriptor, bytes, kind of file, name or request.",
                    SystemCalls::step)
            .reaching(Reach.THREAD);
    private static final Rule SYSTEM_CALL = new Rule(
                    "system call",
                    "Writes the parameter plus one at its begin, and 0 at its end.",
                    (row, record, thread) -> thread.emit(row.type(), record.value() == 1 ? record.param() + 1 : 0))
            .reaching(Reach.THREAD);

    private SystemCalls() {}

    static void addTo(Model model) {
        EventType io = model.type(40_000_004, "I/O calls")
                .calls("End")
                .trait(Trait.IO_CALL)
                .kind(CallKind.CLOSE, 14, 15)
                .colour(6);
        model.call(40_000_004, IO, State.IO, io, 1, "read()");
        model.call(40_000_005, IO, State.IO, io, 2, "write()");
        model.call(40_000_051, IO, State.IO, io, 3, "fread()");
        model.call(40_000_052, IO, State.IO, io, 4, "fwrite()");
        model.call(40_000_053, IO, State.IO, io, 5, "pread()");
        model.call(40_000_054, IO, State.IO, io, 6, "pwrite()");
        model.call(40_000_055, IO, State.IO, io, 7, "readv()");
        model.call(40_000_056, IO, State.IO, io, 8, "writev()");
        model.call(40_000_057, IO, State.IO, io, 9, "preadv()");
        model.call(40_000_058, IO, State.IO, io, 10, "pwritev()");
        model.call(40_000_060, IO, State.IO, io, 11, "open()");
        model.call(40_000_061, IO, State.IO, io, 12, "fopen()");
        model.call(40_000_067, IO, State.IO, io, 13, "ioctl()");
        model.call(40_000_071, IO, State.IO, io, 14, "close()");
        model.call(40_000_072, IO, State.IO, io, 15, "fclose()");
        model.type(DESCRIPTOR, "I/O descriptor").trait(Trait.DESCRIPTOR).colour(6);
        model.type(BYTES, "I/O size").trait(Trait.BYTES_MOVED).colour(6);
        model.type(DESCRIPTOR_KIND, "I/O descriptor type")
                .trait(Trait.DESCRIPTOR_KIND)
                .values(0, "Unknown type", "Regular file", "Socket", "FIFO or PIPE", "Terminal")
                .colour(6);
        model.type(FILE_NAME, "Filename").trait(Trait.FILE_NAME).holding(Reference.FILE);
        model.type(REQUEST, "ioctl request code").colour(6);

        EventType process =
                model.type(40_000_027, "Process-related syscalls").calls("End").colour(6);
        model.call(40_000_027, Rules.CALL, State.SCHEDULING, process, 1, "fork()");
        model.call(40_000_028, Rules.CALL, State.BLOCKED, process, 2, "wait()");
        model.call(40_000_029, Rules.CALL, State.BLOCKED, process, 3, "waitpid()");
        model.call(40_000_034, Rules.CALL, State.SCHEDULING, process, 5, "system()");
        model.row(40_000_031, Rules.SILENT);
        model.row(
                SYSTEM_CALL,
                model.type(40_000_000, "System call")
                        .calls("End")
                        .values(1, "sched_yield()")
                        .colour(9));
    }

    private static void step(EventEntry row, RecordCursor record, TracedThread thread) {
        switch (Budget.clamp(record.value(), -1, Byte.MAX_VALUE)) {
            case 0 -> Rules.call(row, record, thread);
            case 1 -> {
                Rules.call(row, record, thread);
                thread.emit(DESCRIPTOR, record.param());
            }
            case 2 -> thread.emit(BYTES, record.param());
            case 3 -> thread.emit(DESCRIPTOR_KIND, record.param());
            case 4 -> {
                int file = thread.task().symbols().fileOf(record.param());
                thread.emit(thread.time(), FILE_NAME, Math.max(0, file), file < 0 ? Reference.NONE : Reference.FILE);
            }
            case 5 -> thread.emit(REQUEST, record.param());
            default -> thread.task().countInvalid(record);
        }
    }
}
