package mpj2prv.internal.formats.extrae;

import java.util.Optional;

/** The parts of {@code PROGRAM@HOST.PPPPPPPPPPTTTTTTHHHHHH}. Tasks and threads count from 0. */
public record FileName(String program, String host, String process, int task, int thread) {
    public static final String UNKNOWN_HOST = "(unknown)";
    private static final int DIGITS = 22;
    private static final String FIRST_THREAD = "000000";

    /** As {@link #parse}, for a stem that still has its folder. */
    public static Optional<FileName> ofStem(String stem) {
        return parse(stem.substring(stem.lastIndexOf('/') + 1));
    }

    public static boolean isOfFirstThread(String stem) {
        return stem.endsWith(FIRST_THREAD);
    }

    /** The stem of the first thread of the same process. */
    public static String ofFirstThread(String stem) {
        return stem.substring(0, Math.max(0, stem.length() - FIRST_THREAD.length())) + FIRST_THREAD;
    }

    /** {@code stem} is a file's name without its folder and extension. */
    public static Optional<FileName> parse(String stem) {
        int start = stem.length() - DIGITS;
        if (start < 0) {
            return Optional.empty();
        }
        for (int i = start; i < stem.length(); i++) {
            if (stem.charAt(i) < '0' || stem.charAt(i) > '9') {
                return Optional.empty();
            }
        }
        String front = stem.substring(0, start > 0 && stem.charAt(start - 1) == '.' ? start - 1 : start);
        int at = front.lastIndexOf('@');
        return Optional.of(new FileName(
                at < 0 ? front : front.substring(0, at),
                at < 0 || at == front.length() - 1 ? UNKNOWN_HOST : front.substring(at + 1),
                stem.substring(start, start + 10),
                Integer.parseInt(stem, start + 10, start + 16, 10),
                Integer.parseInt(stem, start + 16, start + DIGITS, 10)));
    }
}
