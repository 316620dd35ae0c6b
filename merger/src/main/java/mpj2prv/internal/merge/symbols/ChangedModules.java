package mpj2prv.internal.merge.symbols;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import mpj2prv.internal.formats.extrae.Mapping;
import mpj2prv.internal.merge.plan.Task;
import mpj2prv.internal.runtime.bytes.ByteText;
import mpj2prv.internal.runtime.diagnostics.Anomaly;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.diagnostics.Tally;

/**
 * Warns where the file that names come from is not the one that ran. The tracer keeps no checksum, so signs must do.
 */
public final class ChangedModules {
    private final Modules modules;
    private final Tally tally;
    private final Map<Task, List<Mapping>> mappings = new HashMap<>();

    public ChangedModules(Modules modules, Tally tally) {
        this.modules = modules;
        this.tally = tally;
    }

    /** {@code sites} are all those of one module, and {@code user} is a task that had it mapped. */
    public void check(List<Site> sites, Task user) {
        String module = sites.get(0).module();
        Optional<Elf> file = modules.find(module);
        try {
            if (file.isPresent()) {
                signOfChange(module, file.get(), sites, user)
                        .ifPresent(sign ->
                                tally.count(Anomaly.CHANGED_PROGRAM, file.get().path() + ": " + sign));
            }
        } catch (IOException e) {
            throw Failure.reading(file.get().path(), e);
        }
    }

    private Optional<String> signOfChange(String module, Elf file, List<Site> sites, Task user) throws IOException {
        long start = Long.MAX_VALUE;
        long end = 0;
        for (Mapping mapping : mappingsOf(user)) {
            if (mapping.path().equals(module)) {
                start = Math.min(start, mapping.offset());
                end = Math.max(end, mapping.offset() + mapping.end() - mapping.start());
            }
        }
        if (end > 0 && !file.hasCodeIn(start, end)) {
            return Optional.of("its code has another size than in the run's memory maps");
        }
        LongArrayList calls = new LongArrayList();
        for (Site site : sites) {
            if (site.endsCall() && !site.linked()) {
                calls.add(site.offset());
            }
        }
        // One return address may follow no call: that of a signal handler, or of a context's first frame.
        int strays = file.countNonCalls(calls);
        if (strays > (modules.isProgram(module) ? 0 : 1) && strays > calls.size() / 64) {
            return Optional.of(strays + " of the run's " + calls.size() + " return addresses follow no call in it");
        }
        // Dates say nothing of a copy, which may have been made at any time.
        String path = ByteText.toFileName(module);
        if (end == 0 || !file.path().toString().equals(path.replace(Modules.DELETED, ""))) {
            return Optional.empty();
        }
        if (path.endsWith(Modules.DELETED)) {
            return Optional.of("it was replaced during the run");
        }
        List<Path> written = user.threads().get(0).paths();
        boolean newer = modules.isProgram(module);
        for (Path other : written) {
            newer &= Files.getLastModifiedTime(file.path()).compareTo(Files.getLastModifiedTime(other)) > 0;
        }
        return newer ? Optional.of("it was written after the run") : Optional.empty();
    }

    private List<Mapping> mappingsOf(Task task) {
        return mappings.computeIfAbsent(task, unused -> task.mappings(task.symbols(0, new Tally()), new Tally()));
    }
}
