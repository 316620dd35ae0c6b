package mpj2prv.internal.runtime.bytes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UncheckedTest {
    private final byte[] bytes = new byte[16];

    /** Without this the other tests would miss a stray access. */
    @ParameterizedTest
    @ValueSource(longs = {-1, 9, 1L << 32})
    void checksItsBoundsUnderTest(long at) {
        assertThatThrownBy(() -> Unchecked.putLong(bytes, at, 1)).isInstanceOf(IndexOutOfBoundsException.class);
        assertThatThrownBy(() -> Unchecked.getLong(bytes, at)).isInstanceOf(IndexOutOfBoundsException.class);
    }

    @Test
    void isLittleEndian() {
        Unchecked.putLong(bytes, 8, 0x0807_0605_0403_0201L);

        assertThat(bytes).endsWith(1, 2, 3, 4, 5, 6, 7, 8);
        assertThat(Unchecked.getInt(bytes, 9)).isEqualTo(0x0504_0302);
    }
}
