package mpj2prv.internal.formats.output;

import java.nio.file.Path;
import java.util.List;

/**
 * What the main command is asked to write.
 *
 * @param overwrite whether an earlier result of that name is replaced; if not, the new one gets a number
 * @param inputs as in {@link Destination}
 * @param keepsLabels whether the input's {@code .pcf} and {@code .row} fit the result, as when a trace is only
 *     compressed
 */
public record OutputRequest(OutputName name, boolean overwrite, List<Path> inputs, boolean keepsLabels) {}
