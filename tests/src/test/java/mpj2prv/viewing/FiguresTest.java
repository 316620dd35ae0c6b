package mpj2prv.viewing;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import javax.imageio.ImageIO;
import javax.xml.parsers.DocumentBuilderFactory;
import mpj2prv.support.Product;
import mpj2prv.support.Recordings;
import org.assertj.core.data.Percentage;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Document;

class FiguresTest {
    @TempDir
    Path folder;

    private Path draw(Path trace, String name, Object... options) {
        Product.run("view", trace, "-o", folder.resolve(name), List.of(options)).assertDone();
        return folder.resolve(name);
    }

    private static long pixels(Path png, IntPredicate colour) throws IOException {
        BufferedImage image = ImageIO.read(png.toFile());
        return Arrays.stream(image.getRGB(0, 0, image.getWidth(), image.getHeight(), null, 0, image.getWidth()))
                .filter(pixel -> colour.test(pixel & 0xFFFFFF))
                .count();
    }

    @Test
    void barsCoverAreasInProportionToTheirTime() throws IOException {
        Path trace = SmallTrace.write(folder);
        Path whole = draw(trace, "whole.png", "-no-messages");
        assertThat((double) pixels(whole, colour -> colour == 0x0000FF) / pixels(whole, colour -> colour == 0xFF0000))
                // The bars' labels cover some of them.
                .isCloseTo(900.0 / 500, Percentage.withPercentage(10));
        assertThat(pixels(draw(trace, "task.png", "-tasks", 1), colour -> colour == 0xFF0000))
                .isZero();
        assertThat(pixels(draw(trace, "early.png", "-to", "200us"), colour -> colour == 0xFF0000))
                .isZero();
    }

    @Test
    void statesFinerThanAPixelShowAsTheirMix() throws IOException {
        Path trace = SmallTrace.write(folder);
        StringBuilder text = new StringBuilder("#Paraver (01/01/2024 at 00:00):1000000_ns:1(1):1:1(1:1),0\n");
        for (int time = 0; time < 1_000_000; time += 20) {
            text.append("1:1:1:1:1:%d:%d:1\n1:1:1:1:1:%d:%d:3\n".formatted(time, time + 15, time + 15, time + 20));
        }
        Path png = draw(Files.writeString(trace, text), "mix.png");
        assertThat((double) pixels(png, colour -> colour == 0x0000FF) / pixels(png, colour -> colour == 0xFF0000))
                .isCloseTo(3, Percentage.withPercentage(20));
    }

    @Test
    void theCallsThatTakeMostTimeGetTheClearestColours() throws IOException {
        String svg = Files.readString(draw(Recordings.unpack("v5-p2p", folder), "calls.svg", "-colour", "mpi"));
        assertThat(svg.substring(svg.indexOf("Time (")))
                .containsSubsequence("Outside MPI", "#2f6db5", "#f08a24", "#3a9d4f");
    }

    @Test
    void labelsStayTextInAnSvg() throws Exception {
        Document svg = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(draw(SmallTrace.write(folder), "small.svg").toFile());
        assertThat(svg.getDocumentElement().getTextContent()).contains("small.prv", "first", "Running", "<img src=x");
        assertThat(svg.getElementsByTagName("img").getLength()).isZero();
    }

    @Test
    void whatTheTraceLacksIsRefused() throws IOException {
        Path trace = SmallTrace.write(folder);
        Path png = folder.resolve("none.png");
        Product.run("view", trace, "-o", png, "-from", "1s").assertFailed(2, "the trace ends at");
        Product.run("view", trace, "-o", png, "-colour", "999").assertFailed(2, "-colour 999", "500  type <");
        Product.run("view", trace, "-o", folder.resolve("none.pdf")).assertFailed(2, ".html, .png, .svg or .csv");
        assertThat(png).doesNotExist();
    }

    @Test
    void aRateThatIsSummedIsTheCountOverTheTime() throws IOException {
        StringBuilder text = new StringBuilder(
                "#Paraver (01/01/2024 at 00:00):4000000_ns:1(1):1:1(1:1),0\n2:1:1:1:1:0:42000050:0\n");
        for (int time = 0; time < 4_000_000; time += 20) {
            text.append("2:1:1:1:1:%d:42000050:1\n2:1:1:1:1:%d:42000050:99\n".formatted(time + 10, time + 20));
        }
        String svg = Files.readString(
                draw(Files.writeString(folder.resolve("rate.prv"), text), "rate.svg", "-colour", "42000050/s"));
        double nearFive = Pattern.compile(">(?:4\\.[5-9]\\d?|5|5\\.[0-4]\\d?) G[^<]*\\(([\\d.]+)%\\)")
                .matcher(svg)
                .results()
                .mapToDouble(line -> Double.parseDouble(line.group(1)))
                .sum();
        assertThat(nearFive).isGreaterThan(95);
    }
}
