/** Puts a thread's events together into calls, each with its end, its site and its counters, for formats that have calls. */
package mpj2prv.internal.trace.calls;
