/** Judges finished traces: {@code TraceCheck} one by itself, {@code TraceDiff} one against another. */
package mpj2prv.internal.verify;
