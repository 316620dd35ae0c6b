package mpj2prv.internal.merge.models.gpu;

import java.util.BitSet;
import mpj2prv.internal.merge.translate.Rule;
import mpj2prv.internal.merge.translate.Rules;
import mpj2prv.internal.merge.translate.TaskLocal;
import mpj2prv.internal.merge.translate.TracedThread;
import mpj2prv.internal.trace.State;

/** The three earlier layouts of GPU records. All are written with today's types and codes. */
final class OldLayouts {
    private static final int DEVICE_BARRIER = 4;
    private static final int STREAM_BARRIER = 5;
    private static final int LAST_CODE = 40;
    private static final TaskLocal<BitSet> DEVICE_THREADS = new TaskLocal<>(task -> new BitSet());

    private OldLayouts() {}

    /** The asynchronous memset later took code 35, and moved the two event calls up. */
    static void addCallsOf4(GpuModel gpu, int eras) {
        Rule rule = new Rule(
                "old host call", "A host call, numbered without the asynchronous memset.", (row, record, thread) -> {
                    long code = record.value();
                    Rules.codedCall(row, code == 35 || code == 36 ? code + 1 : code, record.gpuBegin(), thread);
                });
        gpu.model.row(gpu.base, rule).by(gpu.hostCalls).during(eras);
    }

    static void addSwappedKernels(GpuModel gpu, int eras) {
        gpu.model.row(gpu.base + 1, gpu.deviceRule).by(gpu.activities).during(eras);
        gpu.model.row(gpu.base + 6, Rules.ADDRESS).as(gpu.launch).during(eras).alongside(gpu.base + 9);
        gpu.model.row(gpu.base + 9, gpu.kernelRule).as(gpu.execution).during(eras);
    }

    static void addSharedKernelType(GpuModel gpu, int eras) {
        Rule device = new Rule(
                "old device activity",
                "A device activity without bytes; barriers have a state.",
                (row, record, thread) -> {
                    DEVICE_THREADS.of(thread).set(thread.number());
                    activity(gpu, record.value(), record.param() != 0, thread);
                });
        Rule kernel = new Rule(
                "launch or kernel",
                "An address: of an execution on a device's thread, else of a launch.",
                (row, record, thread) -> thread.emitAddress(
                        DEVICE_THREADS.of(thread).get(thread.number()) ? gpu.execution : gpu.launch, record.value()));
        gpu.model.row(gpu.base + 1, device).by(gpu.activities).during(eras);
        gpu.model.row(kernel, gpu.execution).during(eras);
    }

    static void addTypePerCall(GpuModel gpu, int eras) {
        int hostBase = 63_100_000;
        int deviceBase = 63_200_000;
        Rule host = new Rule(
                "host call of 3.x",
                "A call that is named by the last digits of the record's type.",
                (row, record, thread) -> Rules.codedCall(row, record.type() - hostBase, record.isBegin(), thread));
        Rule device = new Rule(
                "device activity of 3.x",
                "Likewise named; a kernel has its address in the value.",
                (row, record, thread) -> {
                    int code = record.type() - deviceBase;
                    if (activity(gpu, code, record.isBegin(), thread) && record.isBegin()) {
                        thread.emit(gpu.size.number(), record.param());
                    } else if (code == GpuModel.KERNEL) {
                        thread.emitAddress(gpu.execution, record.value());
                    }
                });
        gpu.model
                .row(hostBase + 1, host)
                .through(hostBase + LAST_CODE)
                .by(gpu.hostCalls)
                .during(eras);
        gpu.model
                .row(deviceBase + 1, device)
                .through(deviceBase + 7)
                .by(gpu.activities)
                .during(eras);
        gpu.model.row(63_000_002, Rules.VALUE).as(gpu.size).during(eras);
        gpu.model.row(63_000_003, Rules.VALUE).as(gpu.pointer).during(eras);
        gpu.model.row(63_199_999, Rules.VALUE).as(gpu.untracked).during(eras);
        gpu.model.row(63_300_000, Rules.VALUE).as(gpu.stream).during(eras);
    }

    private static boolean activity(GpuModel gpu, long code, boolean begins, TracedThread thread) {
        if (code == DEVICE_BARRIER || code == STREAM_BARRIER) {
            thread.pushOrPop(State.SYNCHRONIZATION, begins);
        }
        return gpu.activity(code, begins, thread);
    }
}
