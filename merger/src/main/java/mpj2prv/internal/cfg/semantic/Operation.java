package mpj2prv.internal.cfg.semantic;

/** The functions that derive a window from the values a and b of two others. */
public enum Operation implements Keyword {
    PRODUCT("product", "a times b"),
    ADD("add", "a + b"),
    SUBTRACT("substract", "a - b"),
    DIVIDE("divide", "a over b, or 0 if b is 0"),
    MAXIMUM("maximum", "The larger"),
    DIFFERENT("different", "1 if they differ"),
    CLEAR_BY("controlled: clear by", "a, but 0 where b has just fallen, or fell as a's interval began"),
    CONTROLLED_MAXIMUM("controlled: maximum", "For each interval of b, the largest a during it, and at least 0"),
    CONTROLLED_ADD("controlled: add", "For each interval of b, the sum of the a during it");

    private final String word;
    private final String meaning;

    Operation(String word, String meaning) {
        this.word = word;
        this.meaning = meaning;
    }

    public Timeline open(Timeline a, Timeline b, long traceEnd) {
        return this == CONTROLLED_MAXIMUM || this == CONTROLLED_ADD
                ? new Controlled(a, b, this == CONTROLLED_ADD, traceEnd)
                : new Paired(a, b, this);
    }

    /** A step advances each parent that has ended, by one interval. */
    private static final class Paired extends Timeline {
        private final Timeline a;
        private final Timeline b;
        private final Operation operation;

        /** When b last fell. */
        private long fall = -1;

        Paired(Timeline a, Timeline b, Operation operation) {
            this.a = a;
            this.b = b;
            this.operation = operation;
            settle();
        }

        @Override
        public void next() {
            begin = end;
            double before = b.value;
            if (a.end == begin) {
                a.next();
            }
            if (b.end == begin) {
                b.next();
                fall = b.value < before ? begin : fall;
            }
            settle();
        }

        private void settle() {
            end = Math.min(a.end, b.end);
            cpu = a.cpu;
            value = switch (operation) {
                case PRODUCT -> a.value * b.value;
                case ADD -> a.value + b.value;
                case SUBTRACT -> a.value - b.value;
                case DIVIDE -> b.value == 0 ? 0 : a.value / b.value;
                case MAXIMUM -> Math.max(a.value, b.value);
                case DIFFERENT -> a.value != b.value ? 1 : 0;
                default -> fall == begin || fall == a.begin ? 0 : a.value;
            };
        }
    }

    private static final class Controlled extends Timeline {
        private final Timeline a;
        private final Timeline b;
        private final boolean adds;
        private final long traceEnd;

        Controlled(Timeline a, Timeline b, boolean adds, long traceEnd) {
            this.traceEnd = traceEnd;
            this.a = a;
            this.b = b;
            this.adds = adds;
            settle();
        }

        @Override
        public void next() {
            b.next();
            settle();
        }

        private void settle() {
            take(b, 0);
            while (a.end <= begin && a.end < traceEnd) {
                a.next();
            }
            for (; ; a.next()) {
                value = adds ? value + a.value : Math.max(value, a.value);
                if (a.end >= end) {
                    return;
                }
            }
        }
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
