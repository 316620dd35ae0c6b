/** Translated records in compact form: per task a few segments, each sorted by time, waiting to be merged. */
package mpj2prv.internal.trace.segments;
