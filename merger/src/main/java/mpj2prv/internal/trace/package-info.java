/**
 * A trace's {@link mpj2prv.internal.trace.Definitions}, the cursor over its records, and the rules that give them
 * meaning. A consumer starts at {@link mpj2prv.internal.trace.segments.Trace}.
 */
package mpj2prv.internal.trace;
