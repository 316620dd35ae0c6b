/** The profile of a sampled run: which functions, lines and call paths its useful time went to. */
package mpj2prv.internal.analysis.samples;
