/** Writes a frame as a figure for a paper, in PNG or SVG. */
package mpj2prv.internal.timeline.figure;
