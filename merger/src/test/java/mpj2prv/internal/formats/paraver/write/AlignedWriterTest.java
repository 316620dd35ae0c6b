package mpj2prv.internal.formats.paraver.write;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class AlignedWriterTest {
    @Test
    void aBlockIsNeverSmallerThanAPage() {
        assertThat(AlignedWriter.blockBytes(20_000, 1 << 12)).isEqualTo(1 << 12);
        assertThat(AlignedWriter.blockBytes(20_000, 1 << 16)).isEqualTo(1 << 16);
        assertThat(AlignedWriter.blockBytes(1 << 20, 1 << 16)).isEqualTo(1 << 18);
    }
}
