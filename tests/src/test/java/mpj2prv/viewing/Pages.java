package mpj2prv.viewing;

import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import mpj2prv.support.Product;
import org.junit.jupiter.api.Named;

/** One input, both served and saved. The two pages must behave alike. */
record Pages(Served served, URI saved) implements AutoCloseable {
    static Pages of(Path input, Object... options) {
        Path page = input.resolveSibling(input.getFileName() + ".html");
        Product.run("view", input, "-o", page, List.of(options)).assertDone();
        return new Pages(Served.start(input, options), page.toUri());
    }

    List<URI> both() {
        return List.of(served.address(), saved);
    }

    Stream<Named<URI>> named() {
        return Stream.of(Named.of("served", served.address()), Named.of("saved", saved));
    }

    @Override
    public void close() {
        served.close();
    }
}
