package mpj2prv.internal.cfg.semantic;

import java.util.Arrays;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/** A constant that a configuration names. */
public interface Keyword {
    /** As Paraver writes it. */
    String word();

    /** For the reference in the manual. */
    String meaning();

    /** Letter case and the number of blanks do not matter. */
    static <K extends Keyword> Optional<K> find(K[] all, String word) {
        return Arrays.stream(all)
                .filter(one -> one.word().equalsIgnoreCase(StringUtils.normalizeSpace(word)))
                .findFirst();
    }
}
