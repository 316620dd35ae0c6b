package mpj2prv.internal.merge.models.opencl;

import mpj2prv.internal.merge.translate.EventType;
import mpj2prv.internal.merge.translate.Model;
import mpj2prv.internal.merge.translate.Rule;
import mpj2prv.internal.merge.translate.Rules;
import mpj2prv.internal.trace.EventShape;
import mpj2prv.internal.trace.Role;
import mpj2prv.internal.trace.State;
import mpj2prv.internal.trace.Trait;

/** The table of OpenCL. */
public final class OpenClModel {
    private static final int TRANSFER_BYTES = 64_099_999;
    private static final int KERNEL_NUMBER = 64_200_000;
    private static final int QUEUE = 64_300_000;

    private static final Rule KERNEL =
            new Rule("kernel call", "A call that also writes the kernel's number.", (row, record, thread) -> {
                Rules.call(row, record, thread);
                thread.emit(KERNEL_NUMBER, record.param());
            });
    private static final Rule TRANSFER =
            new Rule("transfer", "A call that also writes its bytes.", (row, record, thread) -> {
                Rules.call(row, record, thread);
                thread.emit(TRANSFER_BYTES, record.param());
            });
    private static final Rule FINISH =
            new Rule("finish", "A call whose begin also writes the queue's thread.", (row, record, thread) -> {
                Rules.call(row, record, thread);
                if (record.isBegin()) {
                    thread.emit(QUEUE, record.param() + 1);
                }
            });

    private OpenClModel() {}

    public static Model create() {
        Model model = new Model("OpenCL");
        addHostCalls(
                model,
                model.type(64_000_000, "Host OpenCL call")
                        .calls("Outside OpenCL")
                        .trait(Trait.GPU_CALL));
        addDeviceCalls(
                model,
                model.type(64_100_000, "Accelerator OpenCL call")
                        .calls("Outside OpenCL")
                        .trait(Trait.ON_DEVICE));
        model.type(TRANSFER_BYTES, "OpenCL transfer size").trait(Trait.BYTES_MOVED);
        model.type(KERNEL_NUMBER, "OpenCL kernel name").role(Role.FUNCTION).shape(EventShape.LEVEL);
        model.type(QUEUE, "Synchronized command queue (on thread)");
        return model;
    }

    private static void addHostCalls(Model model, EventType type) {
        model.call(64_000_001, Rules.CALL, State.SCHEDULING, type, 1, "clCreateBuffer");
        model.call(64_000_002, Rules.CALL, State.SCHEDULING, type, 2, "clCreateCommandQueue");
        model.call(64_000_003, Rules.CALL, State.SCHEDULING, type, 3, "clCreateContext");
        model.call(64_000_004, Rules.CALL, State.SCHEDULING, type, 4, "clCreateContextFromType");
        model.call(64_000_005, Rules.CALL, State.SCHEDULING, type, 5, "clCreateSubBuffer");
        model.call(64_000_006, Rules.CALL, State.SCHEDULING, type, 6, "clCreateKernel");
        model.call(64_000_007, Rules.CALL, State.SCHEDULING, type, 7, "clCreateKernelsInProgram");
        model.call(64_000_008, Rules.CALL, State.SCHEDULING, type, 8, "clSetKernelArg");
        model.call(64_000_009, Rules.CALL, State.SCHEDULING, type, 9, "clCreateProgramWithSource");
        model.call(64_000_010, Rules.CALL, State.SCHEDULING, type, 10, "clCreateProgramWithBinary");
        model.call(64_000_011, Rules.CALL, State.SCHEDULING, type, 11, "clCreateProgramWithBuiltInKernels");
        model.call(64_000_012, Rules.CALL, State.MEMORY_TRANSFER, type, 12, "clEnqueueFillBuffer");
        model.call(64_000_013, Rules.CALL, State.MEMORY_TRANSFER, type, 13, "clEnqueueCopyBuffer");
        model.call(64_000_014, Rules.CALL, State.MEMORY_TRANSFER, type, 14, "clEnqueueCopyBufferRect");
        model.call(64_000_015, KERNEL, State.SCHEDULING, type, 15, "clEnqueueNDRangeKernel");
        model.call(64_000_016, KERNEL, State.SCHEDULING, type, 16, "clEnqueueTask");
        model.call(64_000_017, Rules.CALL, State.SCHEDULING, type, 17, "clEnqueueNativeKernel");
        model.call(64_000_018, TRANSFER, State.MEMORY_TRANSFER, type, 18, "clEnqueueReadBuffer");
        model.call(64_000_019, TRANSFER, State.MEMORY_TRANSFER, type, 19, "clEnqueueReadBufferRect");
        model.call(64_000_020, TRANSFER, State.MEMORY_TRANSFER, type, 20, "clEnqueueWriteBuffer");
        model.call(64_000_021, TRANSFER, State.MEMORY_TRANSFER, type, 21, "clEnqueueWriteBufferRect");
        model.call(64_000_022, Rules.CALL, State.SCHEDULING, type, 22, "clBuildProgram");
        model.call(64_000_023, Rules.CALL, State.SCHEDULING, type, 23, "clCompileProgram");
        model.call(64_000_024, Rules.CALL, State.SCHEDULING, type, 24, "clLinkProgram");
        model.call(64_000_025, FINISH, State.SYNCHRONIZATION, type, 25, "clFinish");
        model.call(64_000_026, Rules.CALL, State.SCHEDULING, type, 26, "clFlush");
        model.call(64_000_027, Rules.CALL, State.SYNCHRONIZATION, type, 27, "clWaitForEvents");
        model.call(64_000_028, Rules.CALL, State.SCHEDULING, type, 28, "clEnqueueMarkerWithWaitList");
        model.call(64_000_029, Rules.CALL, State.SYNCHRONIZATION, type, 29, "clEnqueueBarrierWithWaitList");
        model.call(64_000_030, Rules.CALL, State.MEMORY_TRANSFER, type, 30, "clEnqueueMapBuffer");
        model.call(64_000_031, Rules.CALL, State.SCHEDULING, type, 31, "clEnqueueUnmapMemObject");
        model.call(64_000_032, Rules.CALL, State.MEMORY_TRANSFER, type, 32, "clEnqueueMigrateMemObjects");
        model.call(64_000_033, Rules.CALL, State.SCHEDULING, type, 33, "clEnqueueMarker");
        model.call(64_000_034, Rules.CALL, State.SYNCHRONIZATION, type, 34, "clEnqueueBarrier");
        model.call(64_000_035, Rules.CALL, State.SCHEDULING, type, 35, "clRetainCommandQueue");
        model.call(64_000_036, Rules.CALL, State.SCHEDULING, type, 36, "clReleaseCommandQueue");
        model.call(64_000_037, Rules.CALL, State.SCHEDULING, type, 37, "clRetainContext");
        model.call(64_000_038, Rules.CALL, State.SCHEDULING, type, 38, "clReleaseContext");
        model.call(64_000_039, Rules.CALL, State.SCHEDULING, type, 39, "clRetainDevice");
        model.call(64_000_040, Rules.CALL, State.SCHEDULING, type, 40, "clReleaseDevice");
        model.call(64_000_041, Rules.CALL, State.SCHEDULING, type, 41, "clRetainEvent");
        model.call(64_000_042, Rules.CALL, State.SCHEDULING, type, 42, "clReleaseEvent");
        model.call(64_000_043, Rules.CALL, State.SCHEDULING, type, 43, "clRetainKernel");
        model.call(64_000_044, Rules.CALL, State.SCHEDULING, type, 44, "clReleaseKernel");
        model.call(64_000_045, Rules.CALL, State.SCHEDULING, type, 45, "clRetainMemObject");
        model.call(64_000_046, Rules.CALL, State.SCHEDULING, type, 46, "clReleaseMemObject");
        model.call(64_000_047, Rules.CALL, State.SCHEDULING, type, 47, "clRetainProgram");
        model.call(64_000_048, Rules.CALL, State.SCHEDULING, type, 48, "clReleaseProgram");
        model.call(64_000_049, TRANSFER, State.SCHEDULING, type, 49, "clEnqueueReadBuffer (async)");
        model.call(64_000_050, TRANSFER, State.SCHEDULING, type, 50, "clEnqueueReadBufferRect (async)");
        model.call(64_000_051, TRANSFER, State.SCHEDULING, type, 51, "clEnqueueWriteBuffer (async)");
        model.call(64_000_052, TRANSFER, State.SCHEDULING, type, 52, "clEnqueueWriteBufferRect (async)");
    }

    private static void addDeviceCalls(Model model, EventType type) {
        model.call(64_100_012, Rules.CALL, State.MEMORY_TRANSFER, type, 12, "clEnqueueFillBuffer");
        model.call(64_100_013, Rules.CALL, State.MEMORY_TRANSFER, type, 13, "clEnqueueCopyBuffer");
        model.call(64_100_014, Rules.CALL, State.MEMORY_TRANSFER, type, 14, "clEnqueueCopyBufferRect");
        model.call(64_100_015, KERNEL, State.RUNNING, type, 15, "clEnqueueNDRangeKernel");
        model.call(64_100_016, KERNEL, State.RUNNING, type, 16, "clEnqueueTask");
        model.call(64_100_017, Rules.CALL, State.RUNNING, type, 17, "clEnqueueNativeKernel");
        model.call(64_100_018, TRANSFER, State.MEMORY_TRANSFER, type, 18, "clEnqueueReadBuffer");
        model.call(64_100_019, TRANSFER, State.MEMORY_TRANSFER, type, 19, "clEnqueueReadBufferRect");
        model.call(64_100_020, TRANSFER, State.MEMORY_TRANSFER, type, 20, "clEnqueueWriteBuffer");
        model.call(64_100_021, TRANSFER, State.MEMORY_TRANSFER, type, 21, "clEnqueueWriteBufferRect");
        model.call(64_100_028, Rules.CALL, State.SCHEDULING, type, 28, "clEnqueueMarkerWithWaitList");
        model.call(64_100_029, Rules.CALL, State.SYNCHRONIZATION, type, 29, "clEnqueueBarrierWithWaitList");
        model.call(64_100_030, Rules.CALL, State.MEMORY_TRANSFER, type, 30, "clEnqueueMapBuffer");
        model.call(64_100_031, Rules.CALL, State.SCHEDULING, type, 31, "clEnqueueUnmapMemObject");
        model.call(64_100_032, Rules.CALL, State.MEMORY_TRANSFER, type, 32, "clEnqueueMigrateMemObjects");
        model.call(64_100_033, Rules.CALL, State.SCHEDULING, type, 33, "clEnqueueMarker");
        model.call(64_100_034, Rules.CALL, State.SYNCHRONIZATION, type, 34, "clEnqueueBarrier");
        model.call(64_100_049, TRANSFER, State.MEMORY_TRANSFER, type, 49, "clEnqueueReadBuffer (async)");
        model.call(64_100_050, TRANSFER, State.MEMORY_TRANSFER, type, 50, "clEnqueueReadBufferRect (async)");
        model.call(64_100_051, TRANSFER, State.MEMORY_TRANSFER, type, 51, "clEnqueueWriteBuffer (async)");
        model.call(64_100_052, TRANSFER, State.MEMORY_TRANSFER, type, 52, "clEnqueueWriteBufferRect (async)");
    }
}
