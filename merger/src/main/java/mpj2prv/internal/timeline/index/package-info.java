/**
 * The interval index of a Paraver trace, which answers for a window of time without reading the rest. Building has two
 * stages: {@code Series} deals the records out by layer and band of threads, and a {@code TreeBuilder} turns each
 * series into a tree over time. {@code docs/view.md} describes the file.
 */
package mpj2prv.internal.timeline.index;
