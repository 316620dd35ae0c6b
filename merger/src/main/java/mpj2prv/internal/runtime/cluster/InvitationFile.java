package mpj2prv.internal.runtime.cluster;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Optional;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.diagnostics.Terminal;
import mpj2prv.internal.runtime.os.Folders;
import org.apache.commons.codec.digest.DigestUtils;

/** Passes the invitation through a file that only its owner can read, in a folder that all ranks share. */
final class InvitationFile {
    private static final String FOLDER_VARIABLE = "MPJ2PRV_RENDEZVOUS_DIR";

    private final Path file;

    InvitationFile(RankInJob place, Path sharedFolder, List<String> arguments, Terminal terminal) {
        Path folder = terminal.variable(FOLDER_VARIABLE).map(Path::of).orElse(sharedFolder);

        file = folder.resolve(
                ".mpj2prv-job-" + DigestUtils.sha256Hex(place.job() + arguments).substring(0, 16));
    }

    /** The output's folder need not exist yet. The other ranks wait for it too, and never look elsewhere. */
    void post(Invitation invitation) {
        try {
            if (!Files.isDirectory(Folders.of(file))) {
                Files.createDirectories(Folders.of(file));
            }
            // A temporary file is readable by its owner alone.
            Path draft = Files.createTempFile(Folders.of(file), ".mpj2prv-job-", ".new");
            try {
                Files.writeString(draft, invitation.line());
                Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(draft);
            }
        } catch (IOException e) {
            throw Failure.writing(Folders.of(file), e);
        }
    }

    /** Empty while there is none, and for one that another user put there. */
    Optional<Invitation> read() {
        // Listing the folder makes NFS forget that the file was not there a moment ago.
        try (DirectoryStream<Path> names =
                Files.newDirectoryStream(Folders.of(file), file.getFileName().toString())) {
            if (!names.iterator().hasNext()) {
                return Optional.empty();
            }
            boolean own = Files.getOwner(file, LinkOption.NOFOLLOW_LINKS).equals(Files.getOwner(Path.of("/proc/self")));
            return own ? Optional.of(Invitation.parse(Files.readString(file))) : Optional.empty();
        } catch (IOException | IllegalArgumentException | IndexOutOfBoundsException e) {
            return Optional.empty();
        }
    }

    void withdraw() {
        try {
            Files.deleteIfExists(file);
        } catch (IOException e) {
            // Its token is worth nothing once this process has ended.
        }
    }

    String advice() {
        return "every rank must see " + Folders.of(file) + ", or a folder named by " + FOLDER_VARIABLE;
    }
}
