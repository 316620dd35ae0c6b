/** Finds the iterations of a run, from a marker or from the pattern of its calls. */
package mpj2prv.internal.analysis.iterations;
