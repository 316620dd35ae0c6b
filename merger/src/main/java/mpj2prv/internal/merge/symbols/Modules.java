package mpj2prv.internal.merge.symbols;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import mpj2prv.internal.merge.options.InputOptions;
import mpj2prv.internal.merge.plan.Application;
import mpj2prv.internal.runtime.bytes.ByteText;

/** Finds today's copy of the programs and libraries that a run names. Thread-safe. */
public final class Modules {
    /** What the kernel appends to the path of a mapped file that has been removed or replaced. */
    static final String DELETED = " (deleted)";

    private final List<Path> given;
    private final List<Application> applications;
    private final Map<String, Application> ownerOfProgram = new HashMap<>();
    private final Map<String, Optional<Elf>> found = new HashMap<>();

    public Modules(InputOptions options, List<Application> applications) {
        given = options.programs;
        this.applications = applications;
    }

    /** Says that a module is an application's program, for which {@code -e} stands in under any name. */
    public synchronized void addProgram(String module, Application application) {
        ownerOfProgram.putIfAbsent(module, application);
    }

    synchronized boolean isProgram(String module) {
        return ownerOfProgram.containsKey(module);
    }

    /** {@code module} is {@link ByteText}. */
    public synchronized Optional<Elf> find(String module) {
        return found.computeIfAbsent(module, this::search);
    }

    private Optional<Elf> search(String module) {
        for (String candidate : candidates(module)) {
            try {
                if (Files.isRegularFile(Path.of(candidate))) {
                    return Optional.of(new Elf(Path.of(candidate)));
                }
            } catch (IOException | InvalidPathException e) {
                // Such as a wrapper script of the same name: the next candidate may be the program.
            }
        }
        return Optional.empty();
    }

    private List<String> candidates(String module) {
        String path = ByteText.toFileName(module.replace(DELETED, ""));
        String name = baseName(path);
        List<String> candidates = new ArrayList<>();
        for (Path program : given) {
            if (baseName(program.toString()).equals(name)) {
                candidates.add(program.toString());
            }
        }
        candidates.add(path);
        for (Application application : applications) {
            candidates.add((application.folder().isEmpty() ? "." : application.folder()) + "/" + name);
        }
        Application owner = ownerOfProgram.get(module);
        if (owner != null && !owner.program().isEmpty()) {
            candidates.add(owner.program());
        } else if (owner != null && given.size() == 1) {
            candidates.add(given.get(0).toString());
        }
        return candidates;
    }

    public static String baseName(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }
}
