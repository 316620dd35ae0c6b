package mpj2prv.support;

import static org.assertj.core.api.Assertions.assertThat;

/** How a command ended. */
public record Outcome(int status, String out, String err) {
    public Outcome assertDone() {
        assertThat(status).as("status, with the messages: %s%s", out, err).isZero();
        return this;
    }

    /** A failure is one message, holding all the given words, and no stack trace. */
    public Outcome assertFailed(int expected, String... words) {
        assertThat(status).as("status, with the messages: %s%s", out, err).isEqualTo(expected);
        assertThat(err).containsOnlyOnce("error: ").contains(words).doesNotContain("\tat ", "internal error");
        assertThat(out).doesNotContain("Congratulations");
        return this;
    }
}
