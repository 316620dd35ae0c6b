package mpj2prv.internal.merge.plan;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import mpj2prv.internal.formats.extrae.ListFile;
import mpj2prv.internal.formats.extrae.SpawnFile;
import mpj2prv.internal.merge.options.InputOptions;
import mpj2prv.internal.runtime.diagnostics.Anomaly;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.diagnostics.Limits;
import mpj2prv.internal.runtime.diagnostics.Terminal;
import mpj2prv.internal.runtime.os.Folders;

/** Turns the lists, folders and files of the command line into an inventory. */
final class InputFinder {

    private static final int LIST_WAIT_SECONDS = 60;

    private final InputOptions options;
    private final Terminal terminal;
    private final Losses losses;
    private final ThreadFinder finder;
    private final SharedLookup lookup;
    private final Inventory inventory = new Inventory();
    private String firstListStem;

    InputFinder(InputOptions options, Terminal terminal, Listings listings, SharedLookup lookup, Losses losses) {
        finder = new ThreadFinder(listings, losses);
        this.lookup = lookup;
        this.options = options;
        this.terminal = terminal;
        this.losses = losses;
    }

    Inventory find() {
        for (InputOptions.Group group : options.groups) {
            int first = inventory.applications.size();
            startApplication();
            for (InputOptions.Source source : group.sources) {
                add(source.kind(), source.path());
            }
            for (Application application : inventory.applications.subList(first, inventory.applications.size())) {
                if (group.symbols.isPresent() && Files.exists(group.symbols.get())) {
                    application.symbolsPath = group.symbols.get().toString();
                }
                application.program = group.program
                        .map(Path::toString)
                        .orElse(
                                options.programs.isEmpty()
                                        ? ""
                                        : options.programs
                                                .get(options.programs.size() - 1)
                                                .toString());
            }
            if (group.symbols.isPresent() && !Files.exists(group.symbols.get())) {
                terminal.say("warning: -s " + group.symbols.get() + ": no such file; going on without it");
            }
        }
        return inventory;
    }

    private void startApplication() {
        if (inventory.applications.size() == Limits.APPLICATIONS) {
            throw new Failure("the inputs name more than the limit of " + Limits.APPLICATIONS + " applications");
        }
        inventory.applications.add(new Application());
    }

    private Application application() {
        return inventory.applications.get(inventory.applications.size() - 1);
    }

    private void add(InputOptions.Kind kind, Path path) {
        String name = path.toString();
        if (Files.isDirectory(path)) {
            addFolder(path);
        } else if (kind != InputOptions.Kind.OPERAND) {
            addList(kind, path);
        } else if (name.endsWith(ListFile.EXTENSION)) {
            addList(InputOptions.Kind.LIST, path);
        } else if (name.endsWith(Part.RECORDS.extension) || name.endsWith(Part.UNFINISHED_RECORDS.extension)) {
            application().folder = Folders.of(Folders.of(path)).toString();
            addNamed(name.substring(0, name.lastIndexOf('.')), "the command line");
        } else {
            throw Failure.in(
                    path,
                    Files.exists(path)
                            ? "this is no run folder, .mpits list or .mpit file"
                            : "No such file or directory",
                    "name the folder that holds set-0, or its list with -f; mpj2prv help lists the commands");
        }
    }

    private void addFolder(Path folder) {
        List<Path> lists = RunFolder.lists(folder);
        if (lists.isEmpty() || options.run > 0) {
            addUnlisted(folder, "");
            return;
        }
        for (int i = 0; i < lists.size(); i++) {
            if (i > 0) {
                startApplication();
            }
            addList(InputOptions.Kind.LIST, lists.get(i));
        }
    }

    private void addUnlisted(Path folder, String program) {
        RunFolder.Run run = RunFolder.choose(folder, program, options.run);
        for (String stem : run.stems()) {
            addNamed(stem, folder.toString());
        }
        adoptNeighbours(run.home().resolve(run.program()).toString(), true);
    }

    private void addList(InputOptions.Kind kind, Path list) {
        awaitIfAsked(list);
        String name = list.toString();
        String stem = name.endsWith(ListFile.EXTENSION) ? name.substring(0, name.lastIndexOf('.')) : name;
        boolean absent = !Files.exists(list);
        ListFile file = absent ? null : new ListFile(list);
        if (file == null || !file.namesAnyFile()) {
            String cause = absent ? "No such file or directory" : "it names no .mpit file";
            if (!RunFolder.holdsRecords(Folders.of(list))) {
                throw Failure.in(list, cause, "-f takes the .mpits list that the tracer wrote");
            }
            losses.report(Anomaly.MISSING_LIST, list, cause);
            addUnlisted(Folders.of(list), Path.of(stem).getFileName().toString());
            return;
        }
        inventory.runFiles.add(name);
        addLines(kind, list, file, stem);
        adoptNeighbours(stem, kind == InputOptions.Kind.LIST);
    }

    private void addLines(InputOptions.Kind kind, Path list, ListFile file, String stem) {
        String folder = list.getParent() == null ? "" : list.getParent() + "/";
        String name = list.toString();
        List<ThreadFiles> found = lookup.find(kind, folder, file.lines);
        boolean begun = false;
        boolean separated = false;
        for (int i = 0; i < found.size(); i++) {
            Optional<ThreadFiles> thread = Optional.ofNullable(found.get(i));
            if (thread.isEmpty()) {
                String origin = name + ", line " + file.numbers.getInt(i);
                Optional<ListFile.Entry> entry = ListFile.entryOf(file.lines.get(i));
                if (ListFile.separatesApplications(file.lines.get(i))) {
                    separated = begun;
                    continue;
                } else if (entry.isEmpty()) {
                    losses.report(Anomaly.MISSING_LIST, origin, "this is no entry of the form PATH.mpit");
                    continue;
                }
                thread = finder.ofEntry(kind, entry.get(), folder, origin);
            }
            if (separated) {
                adoptNeighbours(stem, kind == InputOptions.Kind.LIST);
                startApplication();
            }
            begun = true;
            separated = false;
            application().list = name;
            addThread(thread, name);
        }
    }

    private void addNamed(String stem, String origin) {
        addThread(finder.ofStem(stem, true, "", "", origin), origin);
    }

    private void addThread(Optional<ThreadFiles> thread, String origin) {
        if (thread.isPresent()) {
            if (inventory.threads.size() == Limits.THREADS) {
                throw ThreadFinder.pastTheLimit(thread.get().stem(), origin);
            }
            inventory.threads.add(thread.get().ofApplication(inventory.applications.size() - 1));
        }
    }

    /** Takes the application-wide files that share the list's name. */
    private void adoptNeighbours(String stem, boolean withSymbols) {
        Application application = application();
        String name = Path.of(stem + ListFile.EXTENSION).getFileName().toString();
        name = name.substring(0, name.lastIndexOf('.'));
        firstListStem = firstListStem == null ? name : firstListStem;
        application.spawnGroup = SpawnFile.groupOf(name, firstListStem);
        application.folder = Folders.of(Path.of(stem + ListFile.EXTENSION)).toString();
        if (withSymbols && Files.exists(Path.of(stem + ".sym"))) {
            application.symbolsPath = stem + ".sym";
            inventory.runFiles.add(application.symbolsPath);
        }
        if (Files.exists(Path.of(stem + ".spawn"))) {
            application.spawnPath = stem + ".spawn";
            inventory.runFiles.add(application.spawnPath);
        }
    }

    /** A list written on another node can take a while to show on this one. */
    private void awaitIfAsked(Path list) {
        String setting = terminal.variable("EXTRAE_ENFORCE_FS_SYNC").orElse("");
        if (setting.equals("1") || setting.equalsIgnoreCase("true")) {
            for (int tenths = 0; tenths < 10 * LIST_WAIT_SECONDS && !Files.exists(list); tenths++) {
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(100));
            }
        }
    }
}
