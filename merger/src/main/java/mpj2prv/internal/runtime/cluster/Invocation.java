package mpj2prv.internal.runtime.cluster;

import java.util.List;
import java.util.Optional;
import mpj2prv.internal.runtime.diagnostics.Terminal;

/** How this process was called. {@code arguments} are the user's own, from wherever they came. */
public record Invocation(List<String> arguments, Terminal terminal, Starter starter, Optional<JobFolder> jobFolder) {
    public static Invocation of(List<String> words, Terminal terminal) {
        Starter starter = Starter.split(words);
        Optional<JobFolder> folder = JobFolder.of(starter);
        return folder.isPresent()
                ? new Invocation(folder.get().arguments(), folder.get().terminal(terminal), starter, folder)
                : new Invocation(starter.arguments(), terminal, starter, folder);
    }
}
