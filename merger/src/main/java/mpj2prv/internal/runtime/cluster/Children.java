package mpj2prv.internal.runtime.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.os.Machine;

/** The other ranks of {@code -dev niodev}: copies of this JVM, each invited through its standard input. */
final class Children {
    private final List<Process> processes = new CopyOnWriteArrayList<>();

    void start(int size, List<String> arguments, Invitation invitation, JobOutcome verdict) {
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
        command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
        // Only with -jar does Java take this from the manifest. From JDK 24 it warns without it.
        command.add("--enable-native-access=ALL-UNNAMED");
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), "mpj2prv.Main"));
        command.addAll(arguments);
        ProcessBuilder builder = new ProcessBuilder(command)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        // Their options are among the arguments already.
        builder.environment().keySet().removeAll(Set.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS"));
        builder.environment().put(Launcher.CHILDREN.size(), String.valueOf(size));
        for (int rank = 1; rank < size; rank++) {
            String name = "rank " + rank + " on " + Machine.name();
            builder.environment().put(Launcher.CHILDREN.rank(), String.valueOf(rank));
            try {
                Process child = builder.start();
                processes.add(child);
                verdict.start(
                        "child",
                        () -> verdict.fail(ControlLine.vanished(
                                name + " (status " + child.onExit().join().exitValue() + ")")));
                try (OutputStream in = child.getOutputStream()) {
                    in.write(invitation.line().getBytes(UTF_8));
                }
            } catch (IOException e) {
                throw new Failure("cannot start " + name + ": " + Failure.reason(e) + "; lower -np");
            }
        }
    }

    static Invitation readInvitation() {
        try {
            return Invitation.parse(new String(System.in.readAllBytes(), UTF_8));
        } catch (IOException | IndexOutOfBoundsException e) {
            throw ControlLine.vanished("rank 0");
        }
    }

    /** They hold nothing once the job is decided, and none may outlive rank 0. */
    void end() {
        processes.forEach(Process::destroyForcibly);
        processes.forEach(child -> child.onExit().join());
    }
}
