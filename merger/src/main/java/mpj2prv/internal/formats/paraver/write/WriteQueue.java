package mpj2prv.internal.formats.paraver.write;

import java.nio.ByteBuffer;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.threads.Budget;
import mpj2prv.internal.runtime.threads.CpuMeter;
import mpj2prv.internal.runtime.threads.Workers;

/** Writes full buffers on threads of its own, so that a slow write holds up the formatting only once all are full. */
final class WriteQueue implements AutoCloseable {
    /** A local file system lets one thread write at a time, so only large pools use several. */
    private static final int THREADS_PER_WRITER = 8;

    private static final int SPARE_BUFFERS = 2;

    /** A writer that has waited for the disk must wait for a core too, so few large writes beat many small ones. */
    private static final int BLOCKS_PER_BUFFER = 32;

    private static final int LARGEST_BUFFER_BYTES = 8 << 20;

    private final SharedFile file;
    private final CpuMeter cpu;
    private final int blockBytes;
    private final int bufferBytes;
    private final int buffers;
    private final Semaphore unused;
    private final Deque<ByteBuffer> returned = new ConcurrentLinkedDeque<>();
    private final ExecutorService writers;
    private volatile Failure failure;

    WriteQueue(SharedFile file, Budget budget, int blockBytes, CpuMeter cpu) {
        this.cpu = cpu;
        this.file = file;
        this.blockBytes = blockBytes;
        long affordableBlocks = budget.workingBytes() / 4 / blockBytes;
        buffers = Budget.clamp(affordableBlocks, 2, budget.threads() + SPARE_BUFFERS);
        bufferBytes = Math.min(
                LARGEST_BUFFER_BYTES, blockBytes * Budget.clamp(affordableBlocks / buffers, 1, BLOCKS_PER_BUFFER));
        unused = new Semaphore(buffers);
        writers = Executors.newFixedThreadPool(
                (budget.threads() - 1) / THREADS_PER_WRITER + 1, work -> Workers.daemon("writer", work));
    }

    int bufferBytes() {
        return bufferBytes;
    }

    /** Has {@code filler} put whole blocks in a buffer, and then writes them at the offset, some time later. */
    void write(long offset, Consumer<ByteBuffer> filler) {
        unused.acquireUninterruptibly();
        try {
            check();
            ByteBuffer used = returned.poll();
            ByteBuffer buffer = used != null
                    ? used.clear()
                    : ByteBuffer.allocateDirect(bufferBytes + blockBytes - 1).alignedSlice(blockBytes);
            filler.accept(buffer);
            writers.execute(() -> drain(buffer.flip(), offset));
        } catch (RuntimeException | Error thrown) {
            unused.release();
            throw thrown;
        }
    }

    private void drain(ByteBuffer buffer, long offset) {
        try {
            if (failure == null) {
                long before = cpu.ofThisThread();
                file.writeBlocks(buffer, offset);
                cpu.wroteSince(before);
                cpu.add(cpu.ofThisThread() - before);
            }
        } catch (RuntimeException | Error thrown) {
            failure = Failure.of(thrown);
        } finally {
            returned.push(buffer);
            unused.release();
        }
    }

    /** Waits until all is written. */
    void finish() {
        unused.acquireUninterruptibly(buffers);
        check();
    }

    private void check() {
        if (failure != null) {
            throw failure;
        }
    }

    @Override
    public void close() {
        writers.shutdown();
    }
}
