package mpj2prv.internal.runtime.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import mpj2prv.internal.runtime.bytes.ByteText;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.diagnostics.Terminal;
import mpj2prv.internal.runtime.os.Machine;
import mpj2prv.internal.runtime.threads.Workers;

/**
 * How {@code launch/mpjrun} and its ranks talk past MPJ's starter, which eats some arguments, drops the environment,
 * mixes the output streams and always exits 0. The wrapper writes {@code arguments} and {@code environment}, each of
 * words that end in a zero byte. The ranks append to {@code out}, {@code err} and at last {@code status}, whose first
 * line counts. Rank 0 writes {@code connected}.
 */
public record JobFolder(Path path) {
    private static final String OPTION = "-mpjrun-job";
    private static final String ARGUMENTS = "arguments";
    private static final int POLL_MILLISECONDS = 500;

    public static Optional<JobFolder> of(Starter starter) {
        List<String> words = starter.arguments();
        boolean named =
                !starter.prefix().isEmpty() && words.size() == 2 && words.get(0).equals(OPTION);
        return named ? Optional.of(new JobFolder(Path.of(words.get(1)))) : Optional.empty();
    }

    public List<String> arguments() {
        return words(ARGUMENTS);
    }

    public Terminal terminal(Terminal own) {
        Map<String, String> environment = new HashMap<>(own.environment());
        for (String setting : words("environment")) {
            environment.put(setting.substring(0, setting.indexOf('=')), setting.substring(setting.indexOf('=') + 1));
        }
        return new Terminal(environment, append("out"), append("err"));
    }

    public void recordStatus(int status) {
        try (PrintStream file = append("status")) {
            file.println(status);
        }
    }

    void recordConnection() {
        append("connected").close();
    }

    /** The wrapper cannot signal ranks that daemons started, so it takes their arguments away instead. */
    void awaitStop() {
        while (Files.exists(path.resolve(ARGUMENTS))) {
            Workers.pause(POLL_MILLISECONDS);
        }
    }

    private List<String> words(String name) {
        try {
            List<String> words = List.of(
                    Files.readString(path.resolve(name), ByteText.OF_FILE_NAMES).split("\0", -1));
            return words.subList(0, words.size() - 1);
        } catch (IOException e) {
            throw Failure.in(
                    path.resolve(name),
                    Machine.name() + " cannot read it: " + Failure.reason(e),
                    "run mpjrun in a folder that all machines share");
        }
    }

    private PrintStream append(String name) {
        try {
            return new PrintStream(
                    Files.newOutputStream(path.resolve(name), StandardOpenOption.CREATE, StandardOpenOption.APPEND),
                    true,
                    UTF_8);
        } catch (IOException e) {
            throw Failure.writing(path.resolve(name), e);
        }
    }
}
