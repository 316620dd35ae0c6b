package mpj2prv.internal.merge.options;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import mpj2prv.internal.formats.extrae.ListFile;
import mpj2prv.internal.formats.extrae.Releases;
import mpj2prv.internal.formats.paraver.TraceFile;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.options.Option;
import mpj2prv.internal.runtime.options.Values;

/** Which files make up the run, and how strictly to read them. */
public final class InputOptions {
    /** What a named input is, and for a list, where its entries are looked for. */
    public enum Kind {
        LIST,
        RELATIVE_LIST,
        ABSOLUTE_LIST,
        /** A word without an option: a run folder, a list or a record file. */
        OPERAND
    }

    public record Source(Kind kind, Path path) {}

    /** The inputs between two {@code --}. */
    public static final class Group {
        public final List<Source> sources = new ArrayList<>();
        public Optional<Path> symbols = Optional.empty();
        public Optional<Path> program = Optional.empty();
    }

    public final List<Group> groups = new ArrayList<>(List.of(new Group()));
    public final List<Path> programs = new ArrayList<>();
    public boolean salvage;
    public boolean acceptCpuClock;
    /** Which of a folder's runs to take, from 1; or 0. */
    public int run;
    /** Overrides what the files say; or an empty text. */
    public String version = "";

    public List<Option> options() {
        return List.of(
                Option.valued(
                        "-f",
                        "LIST",
                        "add the files of a .mpits list; copies beside the list come first",
                        path -> add(Kind.LIST, path)),
                Option.valued(
                        "-f-relative",
                        "LIST",
                        "the same, looking only for set-N/ here or beside the list",
                        path -> add(Kind.RELATIVE_LIST, path)),
                Option.valued(
                        "-f-absolute",
                        "LIST",
                        "the same, taking the paths as they are written",
                        path -> add(Kind.ABSOLUTE_LIST, path)),
                Option.flag("--", "the inputs that follow are the next application", () -> groups.add(new Group())),
                Option.valued(
                        "-s",
                        "FILE",
                        "the application's global .sym file (default: beside the -f list)",
                        path -> current().symbols = Optional.of(Path.of(path))),
                Option.valued("-e", "PROGRAM", "the traced program or a library, if it has moved; repeatable", path -> {
                    programs.add(Path.of(path));
                    current().program = Optional.of(Path.of(path));
                }),
                Option.valued(
                        "-run",
                        "N",
                        "pick one of several runs in a folder that has no list",
                        text -> run = Values.integer(text, 1, Integer.MAX_VALUE)),
                Option.flag(
                        "-salvage",
                        "merge what is left of a damaged or killed run, and say what is missing",
                        () -> salvage = true),
                Option.valued(
                        "-extrae-version", "X.Y.Z", "the tracer's release, where the files do not show it", text -> {
                            if (Releases.of(text) == 0) {
                                throw new IllegalArgumentException("expected a version such as 4.2.3");
                            }
                            version = text;
                        }),
                Option.flag(
                        "-paraver",
                        "accept a run that was timed for Dimemas, by CPU time",
                        () -> acceptCpuClock = true));
    }

    public void addOperand(String path) {
        if (path.isEmpty()) {
            throw Failure.usage("an argument is empty; check the variables in the command");
        }
        add(Kind.OPERAND, path);
    }

    /** The one input, if that is a file which {@code isTrace} and not the files of a run. */
    public Optional<Path> trace(Predicate<Path> isTrace) {
        for (Group group : groups) {
            for (Source source : group.sources) {
                if (source.kind() == Kind.OPERAND && !Files.isDirectory(source.path()) && isTrace.test(source.path())) {
                    if (groups.size() > 1 || group.sources.size() > 1) {
                        throw Failure.usage(source.path() + ": a trace cannot be joined with other inputs");
                    }
                    return Optional.of(source.path());
                }
            }
        }
        return Optional.empty();
    }

    /** Whether the name is that of a list or a record file. */
    public static boolean isOfRun(Path path) {
        return path.toString().endsWith(ListFile.EXTENSION) || isRecordFile(path);
    }

    private static boolean isRecordFile(Path path) {
        return path.toString().endsWith(".mpit") || path.toString().endsWith(".ttmp");
    }

    /** For commands that take several inputs: each word is one, unless {@code --} or record files show that all are. */
    public List<InputOptions> separately() {
        Group first = groups.get(0);
        if (groups.size() > 1 || first.sources.stream().anyMatch(source -> isRecordFile(source.path()))) {
            return List.of(this);
        }
        List<InputOptions> all = new ArrayList<>();
        for (Source source : first.sources) {
            InputOptions one = new InputOptions();
            one.current().sources.add(source);
            one.current().symbols = first.symbols;
            one.current().program = first.program;
            one.programs.addAll(programs);
            one.salvage = salvage;
            one.acceptCpuClock = acceptCpuClock;
            one.run = run;
            one.version = version;
            all.add(one);
        }
        return all;
    }

    /** What the user calls the input: its first word. */
    public Path name() {
        return groups.get(0).sources.get(0).path();
    }

    /** The arguments that give the same input again. */
    public List<String> words() {
        List<String> words = new ArrayList<>();
        List<Path> others = new ArrayList<>(programs);
        groups.forEach(group -> group.program.ifPresent(others::remove));
        others.forEach(program -> words.addAll(List.of("-e", program.toString())));
        for (int i = 0; i < groups.size(); i++) {
            if (i > 0) {
                words.add("--");
            }
            for (Source source : groups.get(i).sources) {
                String path = source.path().toString();
                words.addAll(
                        switch (source.kind()) {
                            case LIST -> List.of("-f", path);
                            case RELATIVE_LIST -> List.of("-f-relative", path);
                            case ABSOLUTE_LIST -> List.of("-f-absolute", path);
                            case OPERAND -> List.of(path.startsWith("-") ? "./" + path : path);
                        });
            }
            groups.get(i).symbols.ifPresent(file -> words.addAll(List.of("-s", file.toString())));
            groups.get(i).program.ifPresent(file -> words.addAll(List.of("-e", file.toString())));
        }
        if (salvage) {
            words.add("-salvage");
        }
        if (acceptCpuClock) {
            words.add("-paraver");
        }
        if (run > 0) {
            words.addAll(List.of("-run", String.valueOf(run)));
        }
        if (!version.isEmpty()) {
            words.addAll(List.of("-extrae-version", version));
        }
        return words;
    }

    public void requireInput() {
        groups.removeIf(group -> group.sources.isEmpty());
        if (groups.isEmpty()) {
            throw Failure.usage(
                    "no input: name a run folder, a trace, or a list with -f TRACE.mpits; -h lists the options");
        }
    }

    private void add(Kind kind, String path) {
        current().sources.add(new Source(kind, Path.of(path)));
    }

    private Group current() {
        return groups.get(groups.size() - 1);
    }

    /** The files that the command line names, with the labels and row names of those that may be traces. */
    public List<Path> namedFiles() {
        List<Path> files = new ArrayList<>(programs);
        for (Group group : groups) {
            group.symbols.ifPresent(files::add);
            for (Source source : group.sources) {
                files.add(source.path());
                if (source.kind() == Kind.OPERAND && !Files.isDirectory(source.path()) && !isOfRun(source.path())) {
                    files.add(TraceFile.beside(source.path(), ".pcf"));
                    files.add(TraceFile.beside(source.path(), ".row"));
                }
            }
        }
        return files;
    }
}
