package mpj2prv.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import java.util.zip.CRC32C;

/** Looks at and damages files. */
public final class Disk {
    private Disk() {}

    /** A digest of every file below the folder, and the name of every folder. */
    public static Map<String, String> snapshot(Path folder) throws IOException {
        Map<String, String> digests = new TreeMap<>();
        try (Stream<Path> paths = Files.walk(folder)) {
            for (Path path : paths.toList()) {
                CRC32C digest = new CRC32C();
                digest.update(Files.isRegularFile(path) ? Files.readAllBytes(path) : new byte[0]);
                digests.put(folder.relativize(path).toString(), Long.toHexString(digest.getValue()));
            }
        }
        return digests;
    }

    public static Path beside(Path trace, String ending) {
        return Path.of(trace.toString().replaceFirst("\\.prv(\\.gz)?$", ending));
    }

    public static void assertSameBytes(Path actual, Path expected) throws IOException {
        for (String ending : List.of(".prv", ".pcf", ".row")) {
            assertThat(Files.mismatch(beside(actual, ending), beside(expected, ending)))
                    .as("first difference of %s from %s", beside(actual, ending), beside(expected, ending))
                    .isEqualTo(-1);
        }
    }

    public static void truncate(Path file, long bytes) {
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
            channel.truncate(bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static void overwrite(Path file, long offset, byte[] bytes) {
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
            channel.write(ByteBuffer.wrap(bytes), offset);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Flips one bit in the time of one record. */
    public static void flipTime(Path file, long record, int bit) throws IOException {
        int at = Math.toIntExact(112 * record + 32 + bit / 8);
        overwrite(file, at, new byte[] {(byte) (Files.readAllBytes(file)[at] ^ (1 << (bit % 8)))});
    }

    public static void write(Path file, String text) {
        try {
            Files.writeString(file, text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static void edit(Path file, UnaryOperator<String> change) throws IOException {
        Files.writeString(file, change.apply(Files.readString(file)));
    }
}
