package mpj2prv.internal.timeline.index;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Function;
import java.util.function.Supplier;
import mpj2prv.internal.formats.paraver.TraceFile;
import mpj2prv.internal.runtime.base.Failure;
import mpj2prv.internal.runtime.base.Folders;
import mpj2prv.internal.runtime.base.Terminal;
import mpj2prv.internal.runtime.base.WholeFile;
import mpj2prv.internal.trace.Roles;

/** Finds a trace's index or builds it, and builds it again whenever it turns out stale or damaged. */
public final class IndexKeeper implements AutoCloseable {
    private static final String ENDING = ".index";

    private final Path tracePath;
    private final Roles roles;
    private final IndexBuilder builder;
    private final Terminal terminal;
    private final ReadWriteLock lock = new ReentrantReadWriteLock();
    private volatile TraceIndex index;

    public IndexKeeper(Path tracePath, Roles roles, IndexBuilder builder, Terminal terminal) {
        this.roles = roles;
        this.tracePath = tracePath;
        this.builder = builder;
        this.terminal = terminal;
        index = findOrBuild(TraceFile.open(tracePath, roles));
    }

    /** Runs a query. It is run once more, from its start, if it meets a damaged block. */
    public <T> T use(Function<TraceIndex, T> query) {
        for (boolean first = true; ; first = false) {
            TraceIndex used = null;
            BadIndexException fault;
            lock.readLock().lock();
            try {
                used = index;
                return query.apply(used);
            } catch (BadIndexException e) {
                fault = e;
            } finally {
                lock.readLock().unlock();
            }
            if (!first) {
                throw justBuilt(fault);
            }
            replace(used, () -> {
                terminal.say("the index " + fault.getMessage());
                return build(TraceFile.open(tracePath, roles));
            });
        }
    }

    /** Takes up changes to the trace and its labels. */
    public void refresh() {
        replace(index, () -> findOrBuild(TraceFile.open(tracePath, roles)));
    }

    private void replace(TraceIndex old, Supplier<TraceIndex> successor) {
        lock.writeLock().lock();
        try {
            if (index.equals(old)) {
                index = successor.get();
                old.close();
            }
        } finally {
            lock.writeLock().unlock();
        }
    }

    private TraceIndex findOrBuild(TraceFile trace) {
        String reason = null;
        for (Path file : List.of(beside(), cached())) {
            WholeFile.clearLeftovers(Folders.of(file));
            try {
                if (Files.isRegularFile(file)) {
                    return TraceIndex.open(trace, file);
                }
            } catch (BadIndexException e) {
                reason = "the index " + file + " " + e.getMessage();
            }
        }
        if (reason != null) {
            terminal.say(reason);
        }
        return build(trace);
    }

    private TraceIndex build(TraceFile trace) {
        boolean replaceable = !Files.exists(beside()) || (Files.isRegularFile(beside()) && Files.isWritable(beside()));
        Path file = replaceable && Files.isWritable(Folders.of(tracePath)) ? beside() : cached();
        terminal.say("building the index " + file);
        try {
            Files.createDirectories(Folders.of(file));
            builder.build(trace, IndexShape.of(trace.header().threads()), file);
            return TraceIndex.open(trace, file);
        } catch (IOException e) {
            throw Failure.writing(file, e);
        } catch (BadIndexException e) {
            throw justBuilt(e);
        }
    }

    private Failure justBuilt(BadIndexException fault) {
        return Failure.in(
                tracePath,
                "its new index " + fault.getMessage(),
                "check that the disk is sound and that nothing is still writing the trace");
    }

    private Path beside() {
        return Path.of(tracePath + ENDING);
    }

    private Path cached() {
        Path home = Path.of(terminal.variable("HOME").orElse(System.getProperty("user.home")));
        Path cache = terminal.variable("XDG_CACHE_HOME").map(Path::of).orElse(home.resolve(".cache"));
        byte[] name = tracePath.toAbsolutePath().normalize().toString().getBytes(UTF_8);
        return cache.resolve("mpj2prv").resolve(UUID.nameUUIDFromBytes(name) + ENDING);
    }

    @Override
    public void close() {
        index.close();
    }
}
