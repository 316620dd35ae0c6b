/** The one reading of a trace that an analysis makes. It leaves sums, and a compact log of what each thread did. */
package mpj2prv.internal.analysis.activity;
