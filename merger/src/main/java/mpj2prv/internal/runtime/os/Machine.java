package mpj2prv.internal.runtime.os;

import java.util.Optional;
import mpj2prv.internal.runtime.threads.Budget;

/** Facts about this machine that Java does not offer cheaply. */
public final class Machine {
    private static final String OPEN_FILES = "Max open files";

    private Machine() {}

    /** The kernel's own name for it. {@code InetAddress} would ask the name service, which can take seconds. */
    public static String name() {
        return firstLine("/proc/sys/kernel/hostname").orElse("localhost");
    }

    /** All its cores, including those that this process may not use; {@code otherwise} if that is not known. */
    public static int cores(int otherwise) {
        Optional<String> online = firstLine("/sys/devices/system/cpu/online");
        if (online.isEmpty()) {
            return otherwise;
        }
        int cores = 0;
        for (String range : online.get().split(",", -1)) {
            String[] ends = range.split("-", -1);
            cores += Integer.parseInt(ends[ends.length - 1]) - Integer.parseInt(ends[0]) + 1;
        }
        return cores;
    }

    /** How many files this process may have open. */
    public static int openFileLimit() {
        String limits = Proc.read("/proc/self/limits");
        int at = limits.indexOf(OPEN_FILES);
        String soft = at < 0
                ? "0"
                : limits.substring(at + OPEN_FILES.length()).strip().split(" ", 2)[0];
        return soft.equals("unlimited") ? Integer.MAX_VALUE : Budget.clamp(Long.parseLong(soft), 0, Integer.MAX_VALUE);
    }

    private static Optional<String> firstLine(String file) {
        String line = Proc.read(file).strip();
        return line.isEmpty() ? Optional.empty() : Optional.of(line);
    }
}
