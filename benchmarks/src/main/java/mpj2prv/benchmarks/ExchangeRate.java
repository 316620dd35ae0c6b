package mpj2prv.benchmarks;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import mpj2prv.internal.runtime.bytes.Packer;
import mpj2prv.internal.runtime.cluster.Invocation;
import mpj2prv.internal.runtime.cluster.Launch;
import mpj2prv.internal.runtime.diagnostics.Failure;
import mpj2prv.internal.runtime.diagnostics.Terminal;
import mpj2prv.internal.runtime.options.Option;
import mpj2prv.internal.runtime.options.Resources;
import mpj2prv.internal.runtime.options.Values;
import mpj2prv.internal.runtime.ranks.Ranks;

/** How many bytes a second a rank sends, and receives as many, when all ranks exchange with each other and do nothing else. */
final class ExchangeRate implements Benchmark {
    private int megabytes = 8;
    private int rounds = 200;

    @Override
    public String summary() {
        return "Measures how fast the ranks exchange data. Start it on each node with srun or mpirun; they meet in FOLDER.";
    }

    @Override
    public List<Option> options() {
        return List.of(
                Option.valued(
                        "-megabytes",
                        "N",
                        "what a rank sends in a round (default: 8)",
                        text -> megabytes = Values.integer(text, 1, 1_024)),
                Option.valued(
                        "-rounds",
                        "N",
                        "timed after as many to warm up (default: 200)",
                        text -> rounds = Values.integer(text, 1, 1_000_000)));
    }

    @Override
    public void run(Path folder) {
        Terminal terminal = new Terminal(System.getenv(), System.out, System.err);
        Launch.run(
                new Resources(),
                folder,
                Invocation.of(List.of(), terminal),
                (context, ending) -> measure(context.ranks(), terminal));
    }

    private void measure(Ranks ranks, Terminal terminal) {
        if (ranks.size() == 1) {
            throw Failure.usage("one rank has no peer: start several with srun or mpirun");
        }
        Packer[] outgoing = Packer.several(ranks.size());
        Packer[] incoming = Packer.several(ranks.size());
        byte[] payload = new byte[(megabytes << 20) / (ranks.size() - 1)];
        Arrays.stream(outgoing).forEach(out -> out.append(payload, 0, payload.length));
        IntStream.range(0, rounds).forEach(round -> ranks.exchange(outgoing, incoming));
        ranks.barrier();
        long sentBefore = ranks.sentBytes();
        long began = System.nanoTime();
        IntStream.range(0, rounds).forEach(round -> ranks.exchange(outgoing, incoming));
        ranks.barrier();
        double seconds = (System.nanoTime() - began) / 1e9;
        if (ranks.isRoot()) {
            terminal.out()
                    .printf(
                            Locale.ROOT,
                            "%d ranks: each sends %.0f MB/s, and a round takes %.1f ms%n",
                            ranks.size(),
                            (ranks.sentBytes() - sentBefore) / seconds / 1e6,
                            1e3 * seconds / rounds);
        }
    }
}
