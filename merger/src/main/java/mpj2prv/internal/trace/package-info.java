/**
 * The merged trace as a value: its {@link mpj2prv.internal.trace.Definitions}, and a cursor over its records that the
 * ranks share out. A consumer starts at {@link mpj2prv.internal.trace.MergedTrace}, and cannot tell the source.
 */
package mpj2prv.internal.trace;
