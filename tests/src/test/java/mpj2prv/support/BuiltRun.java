package mpj2prv.support;

import java.io.IOException;
import java.nio.file.Path;
import mpj2prv.benchmarks.RecordWriter;
import mpj2prv.benchmarks.Records;
import mpj2prv.benchmarks.RunFiles;
import mpj2prv.internal.formats.extrae.RecordFormat;

/** A small run made record by record. Its clocks need no shift, so the times in the trace are those given. */
public final class BuiltRun {
    /** Writes one thread's records, between the tracer's first ones at time 0 and its last at {@link #END}. */
    public interface Script {
        void write(RecordWriter out);
    }

    public static final long END = 1_000_000;

    private final Path folder;
    private final RunFiles files;
    private String symbols = "S 0\nS 0\n";
    private int tasks;

    public BuiltRun(Path folder) {
        this(folder, RecordFormat.USUAL);
    }

    public BuiltRun(Path folder, RecordFormat format) {
        this.folder = folder;
        files = new RunFiles(folder, format);
    }

    /** Adds lines to the symbol file of every later task. */
    public BuiltRun symbols(String lines) {
        symbols += lines;
        return this;
    }

    public BuiltRun task(Script... threads) throws IOException {
        for (int thread = 0; thread < threads.length; thread++) {
            try (RecordWriter out = files.addThread("node", tasks, thread, thread == 0 ? symbols : "")) {
                out.put(0, Records.APPLICATION, 1);
                out.put(0, Records.MODE, 1);
                threads[thread].write(out);
                out.put(END, Records.APPLICATION, 0);
            }
        }
        tasks++;
        return this;
    }

    public Path finish() throws IOException {
        files.close();
        return folder;
    }

    public Prv merge(Object... options) throws IOException {
        return Prv.read(Product.merge(finish(), folder.resolve("out.prv"), options));
    }
}
