package mpj2prv.internal.timeline.draw;

import java.util.Optional;

/**
 * A configuration as the timeline shows it.
 *
 * @param colouring of its window, or of its table's control window
 * @param lack why there is nothing to show, or else empty
 */
public record Configured(
        String id, String title, Optional<Colouring> colouring, Optional<ShownTable> table, String lack) {
    /** The configuration's place in the menu, from 0, as the id of its colouring. */
    public static String idOf(int place) {
        return "cfg" + (place + 1);
    }
}
