package mpj2prv.internal.runtime.diagnostics;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class FailureTest {
    @Test
    void anInternalErrorKeepsItsWholeStackAndItsCause() {
        String message = Failure.of(new IllegalStateException("outer", new ArithmeticException("inner")))
                .getMessage();

        assertThat(Terminal.printable(message))
                .contains("internal error", "outer", "Caused by: java.lang.ArithmeticException: inner")
                .contains("\n  at mpj2prv.internal.runtime.diagnostics.FailureTest", "\n  at org.junit")
                .contains(Runtime.version().toString());
    }
}
