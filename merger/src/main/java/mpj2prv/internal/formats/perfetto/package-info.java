/**
 * Writes a trace for Perfetto. That is a series of protobuf packets, which Perfetto sorts by time as it loads them, so
 * each fold appends its own as they come. {@code docs/exports.md} says what becomes of each record.
 */
package mpj2prv.internal.formats.perfetto;
