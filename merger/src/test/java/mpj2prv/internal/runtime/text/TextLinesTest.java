package mpj2prv.internal.runtime.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import mpj2prv.internal.runtime.bytes.ByteText;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TextLinesTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n", "\r"})
    void linesKeepTheirTextAndNumberWhereverAReadEnds(String end) throws IOException {
        List<String> texts = IntStream.range(0, 3_000)
                .mapToObj(i -> i % 7 == 0 ? "" : "é€".repeat(i % 5) + i)
                .toList();
        Path file = Files.writeString(folder.resolve("text"), "\uFEFF" + String.join(end, texts));
        List<String> read = new ArrayList<>(Collections.nCopies(texts.size(), ""));

        TextLines.read(file, (text, number) -> read.set(number - 1, ByteText.decode(text)));

        assertThat(read).isEqualTo(texts);
    }
}
