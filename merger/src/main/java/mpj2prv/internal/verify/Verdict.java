package mpj2prv.internal.verify;

/** Whether a check or comparison passed, and what to tell the user. */
public record Verdict(boolean passed, String text) {}
