package mpj2prv.internal.options;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import mpj2prv.internal.base.Failure;
import mpj2prv.internal.extrae.Releases;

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

    public void requireInput() {
        groups.removeIf(group -> group.sources.isEmpty());
        if (groups.isEmpty()) {
            throw Failure.usage("no input: name a run folder, or a list with -f TRACE.mpits; -h lists the options");
        }
    }

    private void add(Kind kind, String path) {
        current().sources.add(new Source(kind, Path.of(path)));
    }

    private Group current() {
        return groups.get(groups.size() - 1);
    }
}
