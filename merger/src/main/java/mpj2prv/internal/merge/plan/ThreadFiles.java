package mpj2prv.internal.merge.plan;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import mpj2prv.internal.runtime.bytes.Packer;
import mpj2prv.internal.runtime.bytes.Unpacker;

/**
 * One traced thread. Applications, tasks and threads count from 0.
 *
 * @param stem the path of its files without their extension
 * @param parts a bit for each file that it has; none for a thread that is missing from a salvaged run
 * @param removable false for an original that was reached through a copied list
 */
public record ThreadFiles(
        String stem, int parts, boolean removable, String host, String name, int application, int task, int thread) {

    ThreadFiles ofApplication(int number) {
        return number == application ? this : new ThreadFiles(stem, parts, removable, host, name, number, task, thread);
    }

    boolean hasRecords() {
        return (parts & (Part.SYMBOLS.bit - 1)) != 0;
    }

    public boolean has(Part part) {
        return (parts & part.bit) != 0;
    }

    public Path path(Part part) {
        return Path.of(stem + part.extension);
    }

    public List<Path> paths() {
        return paths(Part.ALL);
    }

    public List<Path> recordPaths() {
        return paths(Part.WITH_RECORDS);
    }

    private List<Path> paths(List<Part> wanted) {
        List<Path> paths = new ArrayList<>();
        for (Part part : wanted) {
            if (has(part)) {
                paths.add(path(part));
            }
        }
        return paths;
    }

    /** As Paraver counts: from 1. */
    public String number() {
        return (application + 1) + "." + (task + 1) + "." + (thread + 1);
    }

    /** Within one application. */
    static int compareNumbers(ThreadFiles a, ThreadFiles b) {
        return a.task != b.task ? a.task - b.task : a.thread - b.thread;
    }

    void pack(Packer out) {
        out.putString(stem).putInt(parts).putBoolean(removable).putString(host).putString(name);
        out.putInt(application).putInt(task).putInt(thread);
    }

    static ThreadFiles unpack(Unpacker in) {
        return new ThreadFiles(
                in.getString(),
                in.getInt(),
                in.getBoolean(),
                in.getString(),
                in.getString(),
                in.getInt(),
                in.getInt(),
                in.getInt());
    }
}
