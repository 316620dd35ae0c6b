/** Paints a range of an index into the pixels of a {@code Frame}, with its legend, arrows and marks. */
package mpj2prv.internal.timeline.draw;
