package mpj2prv.internal.merge.plan;

import java.io.Serializable;
import java.nio.file.Path;
import mpj2prv.internal.formats.extrae.RecordFormat;
import mpj2prv.internal.formats.extrae.SpawnFile;
import mpj2prv.internal.formats.extrae.SymbolFile;
import mpj2prv.internal.runtime.diagnostics.Tally;

/** One program of the run. Paths that it lacks are empty texts. */
public final class Application implements Serializable {
    String symbolsPath = "";
    String spawnPath = "";
    String program = "";
    /** Where its list lies, and so where a program that has moved with the run is looked for. */
    String folder = "";

    /** Its list, or an empty text if its files were named or found without one. */
    String list = "";

    int spawnGroup;
    RecordFormat format = RecordFormat.USUAL;
    boolean circular;
    boolean counterless;
    boolean mpi;
    int firstTask;
    int tasks;

    // Each rank reads these for itself.
    private transient SymbolFile symbols;
    private transient SpawnFile spawn;

    public int firstTask() {
        return firstTask;
    }

    public int tasks() {
        return tasks;
    }

    public int spawnGroup() {
        return spawnGroup;
    }

    public RecordFormat format() {
        return format;
    }

    /** Whether its records define a world of tasks. */
    public boolean usesMpi() {
        return mpi;
    }

    public boolean isCircular() {
        return circular;
    }

    /** Its tracer was built without counters, and so leaves stack bytes in the mark that tells a reading. */
    public boolean isCounterless() {
        return counterless;
    }

    /** The one given with {@code -e}. */
    public String program() {
        return program;
    }

    public String folder() {
        return folder;
    }

    public SymbolFile symbols() {
        return symbols;
    }

    public SpawnFile spawn() {
        return spawn;
    }

    void readFiles(Tally tally) {
        symbols = symbolsPath.isEmpty() ? new SymbolFile() : new SymbolFile(Path.of(symbolsPath), tally);
        spawn = spawnPath.isEmpty() ? new SpawnFile() : new SpawnFile(Path.of(spawnPath), tally);
    }
}
