/** The stored trace: its records in compact form, as a few segments for each bundle of tasks, each sorted by time. */
package mpj2prv.internal.trace.segments;
