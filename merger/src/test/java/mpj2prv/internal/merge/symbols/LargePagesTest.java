package mpj2prv.internal.merge.symbols;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import mpj2prv.internal.formats.extrae.Mapping;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LargePagesTest {
    private static final long BASE = 0xAAAA_0000_0000L;

    @TempDir
    Path folder;

    /** As lld links for Arm: the code follows the read-only data in the file, but lies a page further on in memory. */
    @ParameterizedTest
    @ValueSource(ints = {1 << 12, 1 << 16})
    void aMappingIsPlacedRightWhateverThePageSize(int page) throws IOException {
        ByteBuffer file = ByteBuffer.allocate(64 + 2 * 56).order(ByteOrder.LITTLE_ENDIAN);
        file.putInt(0, 0x464C457F)
                .put(4, (byte) 2)
                .putLong(32, 64)
                .putChar(54, (char) 56)
                .putChar(56, (char) 2);
        file.putInt(64, 1).putInt(68, 4).putLong(96, 0x5400);
        file.putInt(120, 1)
                .putInt(124, 5)
                .putLong(128, 0x5400)
                .putLong(136, 0x15400)
                .putLong(152, 0x800);
        Elf program = new Elf(Files.write(folder.resolve("program"), file.array()));
        Mapping code =
                new Mapping(BASE + (0x15400 & -page), BASE + (0x15400 & -page) + page, 0x5400 & -page, "program");

        assertThat(program.displacement(code)).isEqualTo(BASE);
        assertThat(program.hasCodeIn(code.offset(), code.offset() + page)).isTrue();
    }
}
