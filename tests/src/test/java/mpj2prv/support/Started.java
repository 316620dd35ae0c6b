package mpj2prv.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** A running process whose output is being collected. Closing it ends it and its children. */
public record Started(Process process, Path outFile, Path errFile) implements AutoCloseable {
    private static final int PATIENCE_SECONDS = 120;

    public static Started start(Path folder, Map<String, String> environment, Object... command) {
        try {
            Path out = Files.createTempFile("test-", ".out");
            Path err = Files.createTempFile("test-", ".err");
            out.toFile().deleteOnExit();
            err.toFile().deleteOnExit();
            ProcessBuilder builder = new ProcessBuilder(Product.words(command)).directory(folder.toFile());
            builder.environment().remove("MPJ_HOME");
            builder.environment().putAll(Product.FIXED_DATE);
            builder.environment().putAll(environment);
            return new Started(
                    builder.redirectOutput(out.toFile())
                            .redirectError(err.toFile())
                            .start(),
                    out,
                    err);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public String out() {
        return read(outFile);
    }

    public String err() {
        return read(errFile);
    }

    /** Waits until the condition holds, and fails if the process ends first. */
    public void awaitThat(BooleanSupplier condition) {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS);
        for (boolean alive = true; !condition.getAsBoolean(); alive = process.isAlive()) {
            if (!alive || System.nanoTime() > deadline) {
                throw new AssertionError("it never got there: " + out() + err());
            }
            LockSupport.parkNanos(1_000_000);
        }
    }

    /** For any process, also an orphan that nobody reaps. */
    public static void awaitEnd(ProcessHandle other) {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS);
        while (other.isAlive() && other.info().command().isPresent()) {
            if (System.nanoTime() > deadline) {
                other.destroyForcibly();
                throw new AssertionError("process " + other.pid() + " never ended");
            }
            LockSupport.parkNanos(1_000_000);
        }
    }

    public Outcome await() {
        try (Started self = this) {
            awaitThat(() -> !process.isAlive());
            return new Outcome(self.process.exitValue(), out(), err());
        }
    }

    @Override
    public void close() {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly();
    }

    private static String read(Path file) {
        try {
            return new String(Files.readAllBytes(file), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
