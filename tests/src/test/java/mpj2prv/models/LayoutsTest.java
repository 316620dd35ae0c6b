package mpj2prv.models;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import mpj2prv.benchmarks.Records;
import mpj2prv.internal.formats.extrae.RecordFormat;
import mpj2prv.support.BuiltRun;
import mpj2prv.support.Disk;
import mpj2prv.support.Product;
import mpj2prv.support.Prv;
import mpj2prv.support.Recordings;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Builds of the tracer differ in byte order, counter slots and file names, and no file says so. */
class LayoutsTest {
    @TempDir
    Path folder;

    private Path build(String name, RecordFormat format) throws IOException {
        BuiltRun run = new BuiltRun(folder.resolve(name), format);
        for (int task = 0; task < 2; task++) {
            int partner = 1 - task;
            run.task(out -> {
                out.message(partner, 16, 9, 1).aux(1L << 40).put(10, Records.IRECV, 0);
                out.put(20, Records.SEND, 1);
                out.message(partner, 16, 9, 1).put(30, Records.SEND, 0);
                out.message(partner, 16, 9, 1).aux(1L << 40).put(40, Records.COMPLETION, 0);
                out.parameters(1L << 50, 0).put(50, Records.USER_EVENT, 7_000);
            });
        }
        return run.finish();
    }

    @ParameterizedTest
    @CsvSource({"true,8", "false,0", "false,1", "false,4", "false,7", "true,3"})
    void anyRecordLayoutGivesTheSameTrace(boolean bigEndian, int slots) throws IOException {
        Path usual = Product.merge(build("usual", RecordFormat.USUAL), folder.resolve("usual.prv"));
        assertThat(Prv.read(usual).messages()).hasSize(2);
        Disk.assertSameBytes(
                Product.merge(build("other", new RecordFormat(bigEndian, slots)), folder.resolve("other.prv")), usual);
    }

    /** Real tracers write the options 1041 if built with PAPI and 1040 if not, in either start-up record. */
    @ParameterizedTest
    @CsvSource({
        "40000002,1041,true",
        "40000002,1040,false",
        "50000001,1041,true",
        "50000001,1040,false",
        "50000001,0,true"
    })
    void counterMarksMeanNothingFromATracerBuiltWithoutCounters(int startUp, long options, boolean warns)
            throws IOException {
        Path run = new BuiltRun(folder)
                .task(out -> {
                    out.counters(5).put(10, startUp, 1);
                    out.aux(options).put(20, startUp, 0);
                    out.counters(9).parameters(1, 0).put(30, Records.USER_EVENT, 7_000);
                })
                .finish();
        String warnings =
                Product.run(run, "-o", folder.resolve("a.prv")).assertDone().err();
        assertThat(warnings.contains("undefined-counter-set: 2 ")).as(warnings).isEqualTo(warns);
        assertThat(warnings.isEmpty()).as(warnings).isEqualTo(!warns);
    }

    @Test
    void earlyReleasesNameTheHostInTheListAndWriteNoSymbols() throws IOException {
        Path run = build("old", RecordFormat.USUAL);
        for (Path file : Recordings.files(run, ".sym")) {
            Files.delete(file);
        }
        for (Path file : Recordings.files(run, ".mpit")) {
            Files.move(file, Path.of(file.toString().replace("@node", "")));
        }
        Disk.edit(
                run.resolve("TRACE.mpits"),
                text -> text.replace("@node", "").replace(" named ", " on blade7 named main"));

        assertThat(Prv.read(Product.merge(run, folder.resolve("old.prv"))).messages())
                .hasSize(2);
        assertThat(folder.resolve("old.row"))
                .content()
                .contains("NODE SIZE 1\nblade7\n", "THREAD SIZE 2\nmain\nmain\n");
    }

    @Test
    void anEmptyFileIsAThreadThatWasNeverCreated() throws IOException {
        Path run = new BuiltRun(folder).task(main -> {}, other -> {}).finish();
        Disk.truncate(Recordings.files(run, ".mpit").get(1), 0);
        assertThat(Prv.read(Product.merge(run, folder.resolve("a.prv"))).states())
                .contains(new Prv.State("1.1.2", 0, BuiltRun.END, 2));
    }
}
