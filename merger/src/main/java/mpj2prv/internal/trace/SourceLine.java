package mpj2prv.internal.trace;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * What the label of a line says of its place.
 *
 * @param file as it was when the program was built
 * @param module the program or library, or empty
 */
public record SourceLine(String file, int number, String module) {
    /** As in {@code halo.c:25 [/src/halo.c:25, /bin/halo]}. */
    private static final Pattern WITH_PATHS = Pattern.compile("(?:.*? \\[)?(.+?):([1-9]\\d{0,8})(?:, (.*?))?]?");

    /** As in {@code 25 (halo.c, halo)}, which mpi2prv wrote until release 4. */
    private static final Pattern NUMBER_FIRST = Pattern.compile("(?:.*? \\[)?([1-9]\\d{0,8}) \\((.+?)(?:, (.*))?\\)]?");

    private static final Pattern TRACER = Pattern.compile("\\blib\\w*(mpi|omp|seq|pt|cuda)trace\\w*(-[\\d.]+)?\\.so");

    /** A library that a system or a package manager has installed, or one of those that programs commonly call MPI through. */
    private static final Pattern OTHERS_LIBRARY = Pattern.compile(
            "(/lib|/usr/|/opt/|.*/(spack|software|conda|envs)/).*\\.so[.\\d]*"
                    + "|(.*/)?lib(c|pthread|gomp|omp|iomp5|mpi|petsc|slepc|HYPRE|hdf5|p?netcdf|adios|scalapack|[sdcz]mumps|superlu|parmetis|fftw3|boost|tpetra|teuchos)([-_.\\d][^/]*)?\\.so[.\\d]*");

    /** Empty for code without a line. */
    public static Optional<SourceLine> of(String label) {
        Matcher parts = NUMBER_FIRST.matcher(label);
        if (parts.matches()) {
            return Optional.of(new SourceLine(
                    parts.group(2), Integer.parseInt(parts.group(1)), StringUtils.defaultString(parts.group(3))));
        }
        parts = WITH_PATHS.matcher(label);
        return parts.matches() && !label.contains("??:")
                ? Optional.of(new SourceLine(
                        parts.group(1), Integer.parseInt(parts.group(2)), StringUtils.defaultString(parts.group(3))))
                : Optional.empty();
    }

    public static boolean isOfTracer(String label) {
        return TRACER.matcher(label).find();
    }

    /** Whether the line is in the user's own code: in the program or a library of theirs, and not in a system's header. */
    public boolean isOwn() {
        return !OTHERS_LIBRARY.matcher(module).matches()
                && !isOfTracer(module)
                && !file.startsWith("/usr/include/")
                && !file.contains("/include/c++/");
    }
}
