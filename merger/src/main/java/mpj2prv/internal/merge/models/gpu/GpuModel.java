package mpj2prv.internal.merge.models.gpu;

import mpj2prv.internal.formats.extrae.RecordCursor;
import mpj2prv.internal.formats.extrae.Releases;
import mpj2prv.internal.merge.translate.Codes;
import mpj2prv.internal.merge.translate.EventEntry;
import mpj2prv.internal.merge.translate.EventType;
import mpj2prv.internal.merge.translate.Model;
import mpj2prv.internal.merge.translate.Rule;
import mpj2prv.internal.merge.translate.Rules;
import mpj2prv.internal.merge.translate.TracedThread;
import mpj2prv.internal.trace.EventShape;
import mpj2prv.internal.trace.Role;
import mpj2prv.internal.trace.State;
import mpj2prv.internal.trace.Trait;

/** The table of CUDA or HIP in today's layout. {@link OldLayouts} adds the earlier ones. */
public final class GpuModel {
    static final int KERNEL = 1;

    final Model model;
    final int base;
    final Codes hostCalls;
    final Codes activities;
    final EventType untracked;
    final EventType size;
    final EventType pointer;
    final EventType stream;
    final EventType execution;
    final EventType launch;
    final Rule deviceRule;
    final Rule kernelRule;

    private GpuModel(String name, String prefix, int base, int deviceInput, int today) {
        this.base = base;
        model = new Model(name);
        hostCalls =
                hostCalls(model.type(base, name + " library call").calls("End").trait(Trait.GPU_CALL), prefix);
        activities = activities(
                model.type(base + 1, name + " memory transfer").calls("End").trait(Trait.ON_DEVICE), prefix);
        untracked = model.type(base + 3, name + " Untracked event");
        size = model.type(base + 4, name + " Dynamic memory size").trait(Trait.BYTES_MOVED);
        pointer = model.type(base + 5, name + " Dynamic memory pointer");
        stream = model.type(base + 8, "Stream ID destination");
        execution = kernels(base + 6, name + " kernel execution")
                .trait(Trait.ON_DEVICE)
                .role(Role.FUNCTION);
        launch = kernels(base + 9, name + " kernel instantiation");
        model.type(base + 11, name + " Kernel blocks per grid");
        model.type(base + 12, name + " Kernel threads per block");

        Rule hostRule = new Rule(
                "host call",
                "A call that is named by the record's value.",
                (row, record, thread) -> Rules.codedCall(row, record.value(), record.gpuBegin(), thread));
        deviceRule = new Rule(
                "device activity",
                "Enters or leaves the activity's state; a copy also writes its kind and bytes.",
                (row, record, thread) -> {
                    if (activity(record.value(), record.gpuBegin(), thread) && record.gpuBegin()) {
                        thread.emit(size.number(), record.param2());
                    }
                });
        kernelRule = new Rule(
                "kernel", "Writes the kernel's function and line, and its grid and block sizes.", this::kernel);
        Rule registration = new Rule(
                "stream registration",
                "Enters or leaves the state, and writes nothing.",
                (row, record, thread) -> thread.enterOrLeave(row.state(), record.value() == 1));

        model.row(base, hostRule).by(hostCalls).during(today);
        model.row(deviceInput, deviceRule).by(activities).during(today);
        model.row(Rules.VALUE, untracked).during(Releases.since("4.0.0"));
        model.row(Rules.VALUE, size);
        model.row(Rules.VALUE, pointer);
        model.row(Rules.VALUE, stream);
        model.row(kernelRule, execution).during(today);
        model.row(Rules.ADDRESS, launch).during(today);
        model.row(Rules.VALUE, model.type(base + 14, (name.equals("HIP") ? name : prefix) + "Event ID"));
        model.row(base + 15, registration).in(State.STREAM_REGISTRATION);
    }

    public static Model cuda() {
        GpuModel cuda = new GpuModel("CUDA", "cuda", 63_000_000, 63_100_000, Releases.since("5.0.0"));
        OldLayouts.addCallsOf4(cuda, Releases.between("4.0.0", "5.0.0"));
        OldLayouts.addSwappedKernels(cuda, Releases.between("4.3.2", "5.0.0"));
        OldLayouts.addSharedKernelType(cuda, Releases.between("4.0.0", "4.3.2"));
        OldLayouts.addTypePerCall(cuda, Releases.before("4.0.0"));
        return cuda.model;
    }

    public static Model hip() {
        GpuModel hip = new GpuModel("HIP", "hip", 63_500_000, 63_510_000, Releases.since("5.1.0"));
        OldLayouts.addCallsOf4(hip, Releases.between("5.0.0", "5.1.0"));
        OldLayouts.addSwappedKernels(hip, Releases.between("5.0.0", "5.1.0"));
        return hip.model;
    }

    private EventType kernels(int number, String title) {
        return model.addresses(number, title, number + 1, title + " source code line", EventShape.NESTED);
    }

    /** Returns whether the activity is a copy. */
    boolean activity(long code, boolean begins, TracedThread thread) {
        State state = activities.stateOf(code);
        thread.enterOrLeave(state, begins);
        if (state == State.MEMORY_TRANSFER) {
            thread.emit(activities.type().number(), begins ? code : 0);
        }
        return state == State.MEMORY_TRANSFER;
    }

    private void kernel(EventEntry row, RecordCursor record, TracedThread thread) {
        thread.emitAddress(execution, record.value());
        if (record.isBegin()) {
            thread.emit(base + 11, record.gpuGrid());
            thread.emit(base + 12, record.gpuBlock());
        }
    }

    private static Codes activities(EventType type, String prefix) {
        return new Codes(type)
                .addUnwritten(KERNEL, State.RUNNING, "a kernel")
                .addUnwritten(2, State.CONFIGURING_ACCELERATOR, "its configuration")
                .add(3, State.MEMORY_TRANSFER, prefix + "Memcpy")
                .add(7, State.MEMORY_TRANSFER, prefix + "MemcpyAsync")
                .add(25, State.MEMORY_TRANSFER, prefix + "MemcpyToSymbol")
                .add(26, State.MEMORY_TRANSFER, prefix + "MemcpyFromSymbol");
    }

    private static Codes hostCalls(EventType type, String prefix) {
        return new Codes(type)
                .add(1, State.CONFIGURING_ACCELERATOR, prefix + "Launch")
                .add(2, State.CONFIGURING_ACCELERATOR, prefix + "ConfigureCall")
                .add(3, State.MEMORY_TRANSFER, prefix + "Memcpy")
                .add(4, State.SYNCHRONIZATION, prefix + "DeviceSynchronize")
                .add(5, State.SYNCHRONIZATION, prefix + "StreamSynchronize")
                .add(6, State.OTHERS, prefix + "StreamCreate")
                .add(7, State.MEMORY_TRANSFER, prefix + "MemcpyAsync")
                .add(8, State.SCHEDULING, prefix + "DeviceReset")
                .add(9, State.SCHEDULING, prefix + "ThreadExit")
                .add(10, State.OTHERS, prefix + "StreamDestroy")
                .add(11, State.ALLOCATING, prefix + "Malloc")
                .add(12, State.ALLOCATING, prefix + "MallocPitch")
                .add(13, State.ALLOCATING, prefix + "Free")
                .add(14, State.ALLOCATING, prefix + "MallocArray")
                .add(15, State.ALLOCATING, prefix + "FreeArray")
                .add(16, State.ALLOCATING, prefix + "MallocHost")
                .add(17, State.ALLOCATING, prefix + "FreeHost")
                .add(18, State.ALLOCATING, prefix + "HostAlloc")
                .add(25, State.MEMORY_TRANSFER, prefix + "MemcpyToSymbol")
                .add(26, State.MEMORY_TRANSFER, prefix + "MemcpyFromSymbol")
                .add(34, State.MEMORY_TRANSFER, prefix + "Memset")
                .add(35, State.MEMORY_TRANSFER, prefix + "MemsetAsync")
                .add(36, State.OTHERS, prefix + "EventRecord")
                .add(37, State.SYNCHRONIZATION, prefix + "EventSynchronize")
                .add(38, State.SYNCHRONIZATION, prefix + "StreamWaitEvent")
                .add(39, State.ALLOCATING, prefix + "Malloc3D")
                .add(40, State.ALLOCATING, prefix + "Malloc3DArray");
    }
}
