package mpj2prv.internal.cfg.semantic;

import java.util.Collections;
import java.util.List;

/** The test of one field of a record against a list of numbers. */
public record Condition(Comparison comparison, List<Double> listed) {
    public static final Condition ALL = new Condition(Comparison.ALL, List.of());

    /** With an empty list, only {@link #ALL} passes. */
    public enum Comparison implements Keyword {
        ALL("All", "Always"),
        NONE("None", "Never"),
        EQUAL("=", "If the field is listed"),
        DIFFERENT("!=", "If it is not listed"),
        GREATER(">", "If it is above all that are listed"),
        LESS("<", "If it is below all that are listed"),
        RANGE("[x,y]", "If it lies from the first to the second");

        private final String word;
        private final String meaning;

        Comparison(String word, String meaning) {
            this.word = word;
            this.meaning = meaning;
        }

        @Override
        public String word() {
            return word;
        }

        @Override
        public String meaning() {
            return meaning;
        }
    }

    public boolean passes(double field) {
        if (comparison == Comparison.ALL || listed.isEmpty()) {
            return comparison == Comparison.ALL;
        }
        return switch (comparison) {
            case EQUAL -> lists(field);
            case DIFFERENT -> !lists(field);
            case GREATER -> field > Collections.max(listed);
            case LESS -> field < Collections.min(listed);
            case RANGE -> field >= listed.get(0) && field <= listed.get(Math.min(1, listed.size() - 1));
            default -> false;
        };
    }

    private boolean lists(double field) {
        for (int i = 0; i < listed.size(); i++) {
            if (listed.get(i) == field) {
                return true;
            }
        }
        return false;
    }
}
