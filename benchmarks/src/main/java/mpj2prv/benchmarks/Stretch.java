package mpj2prv.benchmarks;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import mpj2prv.internal.formats.extrae.RecordFormat;
import mpj2prv.internal.runtime.diagnostics.Failure;

/** Makes a long run from a recording of an MPI program, by repeating what lies between MPI_Init and MPI_Finalize. */
final class Stretch {
    // In the eight-byte words of a record.
    private static final int WORDS = RecordFormat.USUAL.recordBytes() / Long.BYTES;
    private static final int VALUE = 3;
    private static final int TIME = 4;
    private static final int TYPE = WORDS - 1;

    /** One file's records. The middle part, which is repeated, begins and ends at these words. */
    private record Parts(Path file, LongBuffer words, int middle, int tail) {
        /** How far a word of the records advances over the middle part. */
        long growth(int word) {
            return words.get(tail + word) - words.get(middle - WORDS + word);
        }
    }

    private Stretch() {}

    /** Replaces the run's record files. Each task must have one thread and one set of counters. */
    static void inPlace(Path run, int copies) throws IOException {
        List<Parts> tasks = new ArrayList<>();
        try (Stream<Path> files = Files.walk(run)) {
            for (Path file :
                    files.filter(path -> path.toString().endsWith(".mpit")).toList()) {
                LongBuffer words = ByteBuffer.wrap(Files.readAllBytes(file))
                        .order(RecordFormat.USUAL.order())
                        .asLongBuffer();
                tasks.add(new Parts(
                        file,
                        words,
                        find(file, words, Records.INIT, 0) + WORDS,
                        find(file, words, Records.FINALIZE, 1)));
            }
        }
        long period = tasks.stream().mapToLong(task -> task.growth(TIME)).max().orElseThrow();
        for (Parts task : tasks) {
            try (OutputStream out = Files.newOutputStream(task.file)) {
                out.write(advanced(task, 0, task.middle, 0, period));
                for (int copy = 0; copy < copies; copy++) {
                    out.write(advanced(task, task.middle, task.tail, copy, period));
                }
                out.write(advanced(task, task.tail, task.words.limit(), copies - 1, period));
            }
        }
    }

    private static int find(Path file, LongBuffer words, int type, long value) {
        for (int at = 0; at < words.limit(); at += WORDS) {
            if ((int) words.get(at + TYPE) == type && words.get(at + VALUE) == value) {
                return at;
            }
        }
        throw Failure.in(file, "it lacks MPI_Init or MPI_Finalize", "give a run with one thread per task");
    }

    private static byte[] advanced(Parts task, int from, int to, int copies, long period) {
        boolean counted = task.words.get(task.tail + TYPE) >>> Integer.SIZE != 0;
        ByteBuffer bytes = ByteBuffer.allocate((to - from) * Long.BYTES).order(RecordFormat.USUAL.order());
        for (int at = from; at < to; at++) {
            int word = at % WORDS;
            long step = word == TIME ? period : word > TIME && word < TYPE && counted ? task.growth(word) : 0;
            bytes.putLong(task.words.get(at) + copies * step);
        }
        return bytes.array();
    }
}
