package mpj2prv.safety;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import mpj2prv.support.Outcome;
import mpj2prv.support.Product;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The tests of recorded runs rest on {@code diff}, so it must see a change in any part of a trace. */
class DiffTest {
    private static final Map<String, String> FILES =
            Map.of(".prv", """
            #Paraver (01/01/2020 at 00:00):100_ns:2(1,2):1:2(1:1,2:2),2
            c:1:1:2:1:2
            c:1:2:1:1
            1:1:1:1:1:0:100:1
            2:2:1:2:1:10:50100004:1:7:1:70000001:2:80000001:2:40000059:1:32000009:2
            3:1:1:1:1:20:21:2:1:2:1:5:30:8:3
            2:2:1:2:1:40:80000002:4
            2:2:1:2:1:50:80000002:5
            2:2:1:2:1:60:80000002:4
            """, ".pcf", """
            STATES
            1 Running
            EVENT_TYPE
            0 7 Iteraci\u00f3n
            VALUES
            1 First
            EVENT_TYPE
            0 70000001 Caller
            VALUES
            2 solve
            3 main
            EVENT_TYPE
            0 80000001 Caller line
            0 80000002 Second line
            VALUES
            2 a.c:12 [/src/a.c:12, app]
            3 a.c:13 [/src/a.c:13, app]
            4 app+0x10 in solve [??:0, app]
            5 app+0x20 in solve [??:0, app]
            EVENT_TYPE
            0 40000059 Filename
            VALUES
            1 /data/in
            EVENT_TYPE
            0 32000009 Object
            VALUES
            2 a.c:7
            """, ".row", "LEVEL NODE SIZE 2\nn1\nn2\n");

    @TempDir
    Path folder;

    private Path write(String name, UnaryOperator<String> change) throws IOException {
        for (Map.Entry<String, String> file : FILES.entrySet()) {
            Files.writeString(folder.resolve(name + file.getKey()), change.apply(file.getValue()), ISO_8859_1);
        }
        return folder.resolve(name + ".prv");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "100_ns | 101_ns | header",
                "2(1,2) | 2(1,3) | header",
                "2:2),2 | 3:2),2 | header",
                "(1:1, | (1:2, | header",
                "c:1:2:1:1 | c:1:2:1:2 | communicators",
                "1:1:1:1:1:0:100 | 1:0:1:1:1:0:100 | states",
                "1:1:1:1:1:0:100 | 1:1:1:1:1:1:100 | states",
                "0:100:1 | 0:100:2 | states",
                "2:2:1:2:1:10 | 2:2:1:2:2:10 | events",
                "2:2:1:2:1:10 | 2:2:1:2:1:11 | events",
                ":7:1: | :7:2: | events",
                ":7:1: | : | events",
                ":7:1: | :7:1:7:1: | events",
                "50100004:1 | 50100004:2 | events",
                "70000001:2 | 70000001:3 | events",
                "80000001:2 | 80000001:3 | events",
                "80000001:2 | 80000001:4 | events",
                "50:80000002:5 | 50:80000002:4 | events",
                "60:80000002:4 | 60:80000002:5 | events",
                "app+0x20 | app+0x24 | events",
                "/data/in | /other/in | events",
                "a.c:7 | a.c:8 | events",
                ":20:21: | :19:21: | messages",
                ":20:21: | :20:22: | messages",
                ":21:2:1:2:1: | :21:2:1:2:2: | messages",
                ":5:30: | :6:30: | messages",
                ":30:8:3 | :30:8:4 | messages",
                "Running | Working | labels",
                "First | Second | labels",
                "Iteraci\u00f3n | Iteraci\u00f2n | labels",
                "n2 | n3 | rows"
            })
    void eachKindOfDifferenceIsSeen(String before, String after, String aspect) throws IOException {
        Path a = write("a", text -> text);
        Path b = write("b", text -> text.replace(before, after));

        for (Outcome outcome : List.of(Product.run("diff", a, b), Product.run("diff", b, a))) {
            assertThat(outcome.status()).isEqualTo(1);
            assertThat(outcome.out()).containsPattern("different: .*" + aspect);
        }
    }

    @Test
    void hipKernelsAreComparedByName() throws IOException {
        UnaryOperator<String> hip = text -> text.replace("70000001", "63500006");
        Path a = write("a", hip);
        Path renumbered = write(
                "b", text -> hip.apply(text.replace("70000001:2", "70000001:8").replace("2 solve", "8 solve")));
        Path renamed = write("c", text -> hip.apply(text.replace("2 solve", "2 other")));

        Product.run("diff", a, renumbered).assertDone();
        assertThat(Product.run("diff", a, renamed).out()).contains("\"solve\" in A", "\"other\" in B");
    }

    @Test
    void sitesWithoutLinesAreComparedByWhatTheyTellApart() throws IOException {
        UnaryOperator<String> asMpi2prv = text -> text.replaceAll("app\\+0x\\w+ in solve", "??:0");
        Path theirs = write("theirs", asMpi2prv);
        Path ours = write("ours", text -> text);
        Path joined = write("joined", text -> asMpi2prv.apply(text).replace("80000002:5", "80000002:4"));
        Path sources = Files.createDirectory(folder.resolve("sources"));

        Product.run("diff", theirs, ours).assertDone();
        assertThat(Product.run("diff", theirs, joined).out()).contains("that A tells apart are one in B");
        assertThat(Product.run("diff", joined, ours).out()).contains("that B tells apart are one in A");
        assertThat(Product.run("diff", theirs, joined, "-sources", sources).status())
                .isEqualTo(1);
        Product.run("diff", joined, ours, "-sources", sources).assertDone();
    }
}
