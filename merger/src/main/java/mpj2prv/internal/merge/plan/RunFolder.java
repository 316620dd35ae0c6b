package mpj2prv.internal.merge.plan;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import mpj2prv.internal.formats.extrae.FileName;
import mpj2prv.internal.formats.extrae.ListFile;
import mpj2prv.internal.formats.extrae.RecordFile;
import mpj2prv.internal.formats.extrae.RecordFormat;
import mpj2prv.internal.formats.extrae.RunStart;
import mpj2prv.internal.formats.extrae.SpawnFile;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.os.Folders;
import mpj2prv.internal.runtime.threads.Budget;

/** Finds the runs in a folder. The tracer never clears {@code set-N}, so it often holds files of many. */
final class RunFolder {
    private static final String SET = "set-";

    /** {@code home} is the folder above the sets. */
    record Run(Path home, String program, List<String> stems, String description, long started) {}

    /** The files of one traced process. */
    static final class Traced {
        final FileName name;
        final TreeMap<Integer, String> stems = new TreeMap<>();
        Path firstFile;
        RunStart start;
        long modified;

        Traced(FileName name) {
            this.name = name;
        }
    }

    private RunFolder() {}

    /** The folder's list, followed by those of the applications that it spawned. */
    static List<Path> lists(Path folder) {
        List<String> stems = new ArrayList<>();
        for (String name : names(folder)) {
            if (name.endsWith(ListFile.EXTENSION) && !name.startsWith(".")) {
                stems.add(name.substring(0, name.lastIndexOf('.')));
            }
        }
        stems.sort(Comparator.comparingInt(String::length));
        List<Path> lists = new ArrayList<>();
        for (String stem : stems) {
            lists.add(folder.resolve(stem + ListFile.EXTENSION));
            if (lists.size() > 1 && !(SpawnFile.familyOf(stem).equals(stems.get(0)) && isSpawned(folder, stem))) {
                throw Failure.in(
                        folder,
                        "it holds the lists of several runs: " + String.join(ListFile.EXTENSION + ", ", stems)
                                + ListFile.EXTENSION,
                        "pick one with -f");
            }
        }
        return lists;
    }

    private static boolean isSpawned(Path folder, String stem) {
        return Files.exists(folder.resolve(stem + ".spawn"));
    }

    private static long spawnedBy(String family, Path folder) {
        return IntStream.iterate(2, group -> isSpawned(folder, family + "-" + group), group -> group + 1)
                .count();
    }

    static boolean holdsRecords(Path folder) {
        return Files.isDirectory(folder) && !processes(folder).isEmpty();
    }

    /** Takes the only run, of {@code program} if there is one of that name, or else run number {@code choice}. */
    static Run choose(Path folder, String program, int choice) {
        List<Traced> processes = processes(folder);
        if (processes.stream().anyMatch(process -> process.name.program().equals(program))) {
            processes.removeIf(process -> !process.name.program().equals(program));
        }
        if (processes.isEmpty()) {
            throw Failure.in(folder, "it holds no .mpits list and no .mpit files", "name the folder that holds set-0");
        }
        boolean isSet = String.valueOf(folder.toAbsolutePath().normalize().getFileName())
                .startsWith(SET);
        List<Run> runs = runs(isSet ? folder.resolve("..") : folder, processes);
        String family = SpawnFile.familyOf(program);
        if (choice == 0 && runs.size() > 1 && runs.size() == spawnedBy(family, folder) + 1) {
            // The folder holds one run of several applications, whose lists are numbered as they started.
            return runs.stream()
                    .sorted(Comparator.comparingLong(Run::started))
                    .toList()
                    .get(Budget.clamp(SpawnFile.groupOf(program, family), 1, runs.size()) - 1);
        }
        if (choice <= runs.size() && (choice > 0 || runs.size() == 1)) {
            return runs.get(Math.max(0, choice - 1));
        }
        StringBuilder found = new StringBuilder();
        for (int i = 0; i < runs.size(); i++) {
            found.append("\n  -run ")
                    .append(i + 1)
                    .append(": ")
                    .append(runs.get(i).description());
        }
        throw new Failure(folder + ": it holds the files of " + runs.size()
                + " runs and no list to tell which is meant; pick one:" + found);
    }

    static List<Traced> processes(Path folder) {
        List<Path> folders = new ArrayList<>(List.of(folder));
        for (String name : names(folder)) {
            if (name.startsWith(SET) && Files.isDirectory(folder.resolve(name))) {
                folders.add(folder.resolve(name));
            }
        }
        Map<String, Traced> processes = new TreeMap<>();
        for (Path set : folders) {
            for (String file : names(set)) {
                boolean records =
                        file.endsWith(Part.RECORDS.extension) || file.endsWith(Part.UNFINISHED_RECORDS.extension);
                String stem = records && !file.startsWith(".") ? file.substring(0, file.lastIndexOf('.')) : "";
                FileName.parse(stem).ifPresent(name -> {
                    Traced process =
                            processes.computeIfAbsent(FileName.ofFirstThread(stem), unused -> new Traced(name));
                    process.stems.putIfAbsent(name.thread(), set.resolve(stem).toString());
                    process.firstFile = process.firstFile == null ? set.resolve(file) : process.firstFile;
                });
            }
        }
        return new ArrayList<>(processes.values());
    }

    private static List<Run> runs(Path home, List<Traced> processes) {
        if (processes.stream().map(process -> process.name.task()).distinct().count() == processes.size()
                && processes.stream()
                                .map(process -> process.name.program())
                                .distinct()
                                .count()
                        == 1) {
            return List.of(run(home, processes));
        }
        Map<String, Map<Integer, List<Traced>>> kinds = new TreeMap<>();
        for (Traced process : processes) {
            examine(process);
            kinds.computeIfAbsent(process.name.program() + "/" + process.start.worldSize(), unused -> new TreeMap<>())
                    .computeIfAbsent(process.name.task(), unused -> new ArrayList<>())
                    .add(process);
        }
        List<List<Traced>> groups = new ArrayList<>();
        kinds.values().forEach(byTask -> groups.addAll(separate(byTask.values())));
        groups.sort(Comparator.comparingLong((List<Traced> group) -> group.get(0).modified)
                .reversed());
        return groups.stream().map(group -> run(home, group)).toList();
    }

    /** Runs of one program and size: each task's n-th process belongs to the n-th run. */
    private static List<List<Traced>> separate(Collection<List<Traced>> byTask) {
        for (List<Traced> candidates : byTask) {
            // One host's clock orders its runs even after copying has reset the files' dates.
            boolean oneHost = candidates.stream()
                            .map(process -> process.name.host())
                            .distinct()
                            .count()
                    == 1;
            candidates.sort(Comparator.comparingLong(process -> oneHost ? process.start.time() : process.modified));
        }
        List<Traced> anchors = Collections.max(byTask, Comparator.comparingInt(List::size));
        List<List<Traced>> runs = new ArrayList<>();
        anchors.forEach(unused -> runs.add(new ArrayList<>()));
        for (List<Traced> candidates : byTask) {
            int run = 0;
            for (int i = 0; i < candidates.size(); i++, run++) {
                long modified = candidates.get(i).modified;
                // A task that some runs lack skips those that are further away in time.
                while (anchors.size() - run > candidates.size() - i
                        && Math.abs(anchors.get(run + 1).modified - modified)
                                < Math.abs(anchors.get(run).modified - modified)) {
                    run++;
                }
                runs.get(run).add(candidates.get(i));
            }
        }
        return runs;
    }

    private static void examine(Traced process) {
        Path file = process.firstFile;
        process.start = RunStart.read(new RecordFile(
                file, RecordFile.sizeOf(file), RecordFormat.detect(file).orElse(RecordFormat.USUAL)));
        try {
            process.modified = Files.getLastModifiedTime(file).toMillis();
        } catch (IOException e) {
            throw Failure.reading(file, e);
        }
    }

    private static Run run(Path home, List<Traced> processes) {
        processes.sort(Comparator.comparingInt(process -> process.name.task()));
        List<String> stems = new ArrayList<>();
        processes.forEach(process -> stems.addAll(process.stems.values()));
        Traced first = processes.get(0);
        return new Run(
                home,
                first.name.program(),
                stems,
                first.name.program() + ", " + processes.size()
                        + " tasks, written " + Instant.ofEpochSecond(first.modified / 1000) + ", first file "
                        + first.firstFile.getFileName(),
                first.start == null ? 0 : first.start.time());
    }

    private static List<String> names(Path folder) {
        try {
            return Folders.names(folder);
        } catch (IOException e) {
            throw Failure.reading(folder, e);
        }
    }
}
