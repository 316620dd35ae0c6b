package mpj2prv.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import mpj2prv.internal.formats.extrae.RecordFormat;

/** Lays a run's files out in a folder as the tracer would. Closing it writes the list. */
public final class RunFiles implements AutoCloseable {
    private static final int TASKS_PER_SET = 128;

    private final Path folder;
    private final RecordFormat format;
    private final StringBuilder list = new StringBuilder();

    public RunFiles(Path folder, RecordFormat format) {
        this.folder = folder;
        this.format = format;
    }

    /** Tasks and threads count from 0. {@code symbols} is the text of the thread's symbol file, or empty for none. */
    public RecordWriter addThread(String host, int task, int thread, String symbols) throws IOException {
        Path set = Files.createDirectories(folder.resolve("set-" + task / TASKS_PER_SET));
        String stem = String.format(Locale.ROOT, "TRACE@%s.%010d%06d%06d", host, 1000 + task, task, thread);
        if (!symbols.isEmpty()) {
            Files.writeString(set.resolve(stem + ".sym"), symbols);
        }
        list.append(set.toAbsolutePath().resolve(stem)).append(".mpit named \n");
        return new RecordWriter(set.resolve(stem + ".mpit"), format);
    }

    public void addGlobalSymbols(String text) throws IOException {
        Files.writeString(Files.createDirectories(folder).resolve("TRACE.sym"), text);
    }

    @Override
    public void close() throws IOException {
        Files.writeString(folder.resolve("TRACE.mpits"), list);
    }
}
