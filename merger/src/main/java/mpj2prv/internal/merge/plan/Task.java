package mpj2prv.internal.merge.plan;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import mpj2prv.internal.formats.extrae.Mapping;
import mpj2prv.internal.formats.extrae.RecordCursor;
import mpj2prv.internal.formats.extrae.RecordFile;
import mpj2prv.internal.formats.extrae.SymbolFile;
import mpj2prv.internal.formats.extrae.TimeCheck;
import mpj2prv.internal.runtime.diagnostics.Tally;
import mpj2prv.internal.trace.segments.TaskThreads;

/** One traced process: the unit that is dealt to ranks and translated, because its threads share state. */
public final class Task implements TaskThreads {
    final int index;
    final int firstRow;
    final Application application;
    final List<ThreadFiles> threads = new ArrayList<>();
    /** Its threads' numbers in list order. */
    final IntArrayList listOrder = new IntArrayList(1);
    /** Of each thread's record files. Every rank knows all tasks, so their paths are made only where they are read. */
    private long[][] sizes;

    long bytes;
    long start;
    long shift;

    Task(int index, int firstRow, Application application) {
        this.index = index;
        this.firstRow = firstRow;
        this.application = application;
    }

    @Override
    public int index() {
        return index;
    }

    /** Within its application, from 0: its rank in the MPI world. */
    public int number() {
        return index - application.firstTask;
    }

    @Override
    public int threadCount() {
        return threads.size();
    }

    @Override
    public int firstRow() {
        return firstRow;
    }

    public Application application() {
        return application;
    }

    public List<ThreadFiles> threads() {
        return threads;
    }

    public IntList listOrder() {
        return listOrder;
    }

    void setSizes(int thread, long[] ofFiles) {
        sizes = sizes == null ? new long[threads.size()][] : sizes;
        sizes[thread] = ofFiles;
        for (long size : ofFiles) {
            bytes += size;
        }
    }

    /** The thread's record files; the first is the main one. */
    public List<RecordFile> files(int thread) {
        List<RecordFile> files = new ArrayList<>(1);
        for (Path path : threads.get(thread).recordPaths()) {
            files.add(new RecordFile(path, sizes[thread][files.size()], application.format));
        }
        return files;
    }

    public int fileCount() {
        int count = 0;
        for (long[] ofThread : sizes) {
            count += ofThread.length;
        }
        return count;
    }

    public List<RecordFile> allFiles() {
        List<RecordFile> all = new ArrayList<>();
        for (int thread = 0; thread < threads.size(); thread++) {
            all.addAll(files(thread));
        }
        return all;
    }

    /** For one reading of one of its files. */
    public TimeCheck timeCheck(RecordFile file) {
        return new TimeCheck(file, () -> sizes[0].length == 0 ? file : files(0).get(0));
    }

    public long bytes() {
        return bytes;
    }

    /** By its own clock, or {@link RecordCursor#UNKNOWN_ORIGIN}. */
    public long start() {
        return start;
    }

    /** Added to its clock, gives the trace's time. */
    public long shift() {
        return shift;
    }

    public String host() {
        return threads.get(0).host();
    }

    public SymbolFile symbols(int thread, Tally tally) {
        ThreadFiles owner = threads.get(thread);
        return owner.has(Part.SYMBOLS) ? new SymbolFile(owner.path(Part.SYMBOLS), tally) : new SymbolFile();
    }

    /** Where its code lay: from the map file, or before Extrae 4.3 from the first thread's symbols. */
    public List<Mapping> mappings(SymbolFile firstSymbols, Tally tally) {
        ThreadFiles first = threads.get(0);
        return first.has(Part.MAPS) ? Mapping.read(first.path(Part.MAPS), tally) : firstSymbols.mappings;
    }
}
