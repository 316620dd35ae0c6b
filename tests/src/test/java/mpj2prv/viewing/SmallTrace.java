package mpj2prv.viewing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Two tasks, a millisecond and one message, under labels that would run as script if they were taken for markup. */
final class SmallTrace {
    static final String MARKUP = "<img src=x onerror=\"document.title='run'\"></script><b>&amp;";

    /** For tests that make up a trace with MPI calls. */
    static final String MPI_LABELS = """
        EVENT_TYPE
        9 50000001 MPI Point-to-point
        VALUES
        1 MPI_Send
        2 MPI_Recv

        EVENT_TYPE
        9 50000002 MPI Collective Comm
        VALUES
        8 MPI_Barrier
        10 MPI_Allreduce

        """;

    private SmallTrace() {}

    static Path write(Path folder) throws IOException {
        Files.writeString(folder.resolve("small.pcf"), """
                STATES
                1 Running
                3 %1$s
                4 Blocking Send

                STATES_COLOR
                1 {0,0,255}
                3 {255,0,0}
                4 {255,0,174}

                EVENT_TYPE
                0 500 type %1$s
                VALUES
                1 value %1$s
                """.formatted(MARKUP));
        Files.writeString(folder.resolve("small.row"), "LEVEL THREAD SIZE 2\nfirst\nrow " + MARKUP + "\n");
        return Files.writeString(folder.resolve("small.prv"), """
                #Paraver (01/01/2024 at 00:00):1000000_ns:1(2):1:2(1:1,1:1),0
                1:1:1:1:1:0:600000:1
                1:2:1:2:1:0:200000:1
                1:2:1:2:1:200000:700000:3
                2:1:1:1:1:300000:500:1
                1:1:1:1:1:600000:650000:4
                3:1:1:1:1:600000:650000:2:1:2:1:200000:700000:4096:7
                1:2:1:2:1:700000:800000:1
                2:1:1:1:1:1000000:500:0
                """);
    }
}
