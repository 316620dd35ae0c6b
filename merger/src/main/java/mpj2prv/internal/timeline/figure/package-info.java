/** Writes the timeline and the report as figures for papers and slides, in PNG or SVG. */
package mpj2prv.internal.timeline.figure;
