package mpj2prv.internal.runtime.cluster;

import java.io.DataOutputStream;
import java.io.IOException;
import java.net.Socket;
import java.util.List;
import java.util.Map;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.os.Machine;

/** The words that MPJ's own starter puts before a rank's arguments, and what follows them. */
public record Starter(List<String> prefix, List<String> arguments) {
    private static final Map<String, Integer> PREFIX_WORDS = Map.of("smpdev", 3, "niodev", 3, "hybdev", 8);

    /** The prefix is empty where mpjrun did not start this. */
    public static Starter split(List<String> words) {
        int length = words.size() < 3 ? 0 : PREFIX_WORDS.getOrDefault(words.get(2), 0);
        if (length > words.size() || (length > 0 && !words.get(0).matches("\\d+"))) {
            length = 0;
        }
        return new Starter(words.subList(0, length), words.subList(length, words.size()));
    }

    /** Whether this is rank 0, or no rank at all. */
    public boolean isFirst() {
        return prefix.isEmpty() || rank() == 0;
    }

    /** Whether all ranks are threads of this JVM. */
    boolean isMulticore() {
        return !prefix.isEmpty() && prefix.get(2).equals("smpdev");
    }

    /**
     * Whether the ranks of each host are threads of one JVM. The prefix is then: rank on the host, ranks on the host,
     * hybdev, all ranks, hosts, host.
     */
    boolean isHybrid() {
        return !prefix.isEmpty() && prefix.get(2).equals("hybdev");
    }

    private int number(int word) {
        return Integer.parseInt(prefix.get(word));
    }

    /** The hosts get consecutive ranks, and the first hosts one more where they do not divide evenly. */
    private int rank() {
        return number(0)
                + (isHybrid() ? number(5) * (number(3) / number(4)) + Math.min(number(5), number(3) % number(4)) : 0);
    }

    /** Of a rank that a daemon started. {@code job} tells the job from others. */
    RankInJob place(String job) {
        return new RankInJob(
                rank(), isHybrid() ? number(3) : Integer.parseInt(setting("#Number of Processes")), job + settings());
    }

    private String settings() {
        return prefix.get(prefix.size() - 2);
    }

    private String setting(String name) {
        List<String> words = List.of(settings().split(";+"));
        return words.get(words.indexOf(name) + 1);
    }

    /**
     * The starter does not end before each process has told it two ports, which it then passes on to whoever has
     * called. The ranks find each other without it, so it is told ports that lead nowhere.
     */
    void checkIn() {
        if (isHybrid() && number(0) > 0) {
            return;
        }
        try (Socket starter = new Socket(setting("#Server Name"), Integer.parseInt(setting("#Server Port")))) {
            DataOutputStream out = new DataOutputStream(starter.getOutputStream());
            out.writeUTF("Sending Info");
            out.writeInt(0);
            out.writeInt(0);
            out.writeInt(number(isHybrid() ? 5 : 0));
        } catch (IOException e) {
            throw new Failure(Machine.name() + " cannot reach MPJ's starter on " + setting("#Server Name") + " ("
                    + Failure.reason(e) + "); check the network between the machines");
        }
    }
}
