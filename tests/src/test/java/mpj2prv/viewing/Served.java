package mpj2prv.viewing;

import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import mpj2prv.support.Product;
import mpj2prv.support.Started;

/** A running {@code mpj2prv view}. */
record Served(Started process, URI address) implements AutoCloseable {
    static Served start(Path trace, Object... options) {
        Started process = Started.start(trace.getParent(), Map.of(), Product.LAUNCHER, "view", trace, List.of(options));
        process.awaitThat(() -> process.err().contains("ssh -N -L"));
        return new Served(process, URI.create(process.out().strip()));
    }

    @Override
    public void close() {
        process.close();
    }
}
