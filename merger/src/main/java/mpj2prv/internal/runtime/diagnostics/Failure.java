package mpj2prv.internal.runtime.diagnostics;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;

/** Ends the job with one message for the user. Only that of a bug holds a stack trace. */
public final class Failure extends RuntimeException {
    public static final int FAILED = 1;
    public static final int WRONG_COMMAND_LINE = 2;
    private static final long serialVersionUID = 1;

    private final int status;
    private boolean unreadableFile;

    public Failure(String message, int status) {
        super(message);
        this.status = status;
    }

    public Failure(String message) {
        this(message, FAILED);
    }

    public static Failure usage(String message) {
        return new Failure(message, WRONG_COMMAND_LINE);
    }

    /** For a rank whose cause another rank tells. */
    public static Failure silent(int status) {
        return new Failure("", status);
    }

    public boolean isSilent() {
        return getMessage().isEmpty();
    }

    public static Failure in(Object file, String cause, String remedy) {
        return new Failure(file + ": " + cause + "; " + remedy);
    }

    public static Failure at(Object file, long offset, String cause, String remedy) {
        return in(file + ", byte " + offset, cause, remedy);
    }

    public static Failure atLine(Object file, long line, String cause, String remedy) {
        return in(file + ", line " + line, cause, remedy);
    }

    public static Failure reading(Object file, IOException cause) {
        return in(file, "cannot read it: " + reason(cause), "check the path and its permissions")
                .ofUnreadableFile();
    }

    /** Marks it as one that another node, which sees other files, might not have met. */
    public Failure ofUnreadableFile() {
        unreadableFile = true;
        return this;
    }

    public boolean isUnreadableFile() {
        return unreadableFile;
    }

    public static Failure writing(Object file, IOException cause) {
        return in(file, "cannot write it: " + reason(cause), "check free space, quota and permissions there");
    }

    /** Turns anything thrown into a message; what is not the user's doing is called a bug. */
    public static Failure of(Throwable thrown) {
        if (thrown instanceof Failure failure) {
            return failure;
        }
        if (thrown instanceof OutOfMemoryError) {
            return new Failure("out of memory (" + thrown.getMessage()
                    + "); lower -maxmem or -threads, or give Java more through MPJ2PRV_JAVA_OPTIONS=-Xmx...");
        }
        if (thrown instanceof InvalidPathException path) {
            return in(path.getInput().replace('\0', '?'), "not a usable file name", "check its spelling and encoding");
        }
        StringWriter trace = new StringWriter();
        thrown.printStackTrace(new PrintWriter(trace));
        return new Failure("internal error, please report it with these lines: mpj2prv "
                + Failure.class.getPackage().getImplementationVersion() + " on Java " + Runtime.version() + ", "
                + System.getProperty("os.arch") + "\n"
                + trace.toString().replace("\t", "  ").strip());
    }

    /** The operating system's words for the error, without the file name that Java mixes in. */
    public static String reason(IOException error) {
        if (error instanceof NoSuchFileException) {
            return "No such file or directory";
        }
        if (error instanceof AccessDeniedException) {
            return "Permission denied";
        }
        if (error instanceof FileAlreadyExistsException) {
            return "File exists";
        }
        if (error instanceof FileNotFoundException) {
            return Strings.CS.removeEnd(StringUtils.substringAfterLast(error.getMessage(), " ("), ")");
        }
        String reason = error instanceof FileSystemException known ? known.getReason() : error.getMessage();
        return reason == null ? error.getClass().getSimpleName() : reason;
    }

    public int status() {
        return status;
    }
}
