package mpj2prv.internal.merge.plan;

import java.nio.file.Path;
import mpj2prv.internal.formats.extrae.RecordFormat;
import mpj2prv.internal.formats.extrae.SpawnFile;
import mpj2prv.internal.formats.extrae.SymbolFile;
import mpj2prv.internal.runtime.base.Packer;
import mpj2prv.internal.runtime.base.Tally;
import mpj2prv.internal.runtime.base.Unpacker;

/** One program of the run. Paths that it lacks are empty texts. */
public final class Application {
    String symbolsPath = "";
    String spawnPath = "";
    String program = "";
    /** Where its list lies, and so where a program that has moved with the run is looked for. */
    String folder = "";

    /** Its list, or an empty text if its files were named or found without one. Known on rank 0 only. */
    String list = "";

    int spawnGroup;
    RecordFormat format = RecordFormat.USUAL;
    boolean circular;
    boolean counterless;
    boolean mpi;
    int firstTask;
    int tasks;
    private SymbolFile symbols = new SymbolFile();
    private SpawnFile spawn = new SpawnFile();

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
        if (!symbolsPath.isEmpty()) {
            symbols = new SymbolFile(Path.of(symbolsPath), tally);
        }
        if (!spawnPath.isEmpty()) {
            spawn = new SpawnFile(Path.of(spawnPath), tally);
        }
    }

    void pack(Packer out) {
        out.putString(symbolsPath)
                .putString(spawnPath)
                .putString(program)
                .putString(folder)
                .putInt(spawnGroup);
        out.putBoolean(format.bigEndian())
                .putInt(format.counterSlots())
                .putBoolean(circular)
                .putBoolean(counterless)
                .putBoolean(mpi)
                .putInt(tasks);
    }

    static Application unpack(Unpacker in) {
        Application application = new Application();
        application.symbolsPath = in.getString();
        application.spawnPath = in.getString();
        application.program = in.getString();
        application.folder = in.getString();
        application.spawnGroup = in.getInt();
        application.format = new RecordFormat(in.getBoolean(), in.getInt());
        application.circular = in.getBoolean();
        application.counterless = in.getBoolean();
        application.mpi = in.getBoolean();
        application.tasks = in.getInt();
        return application;
    }
}
