/** Generates runs, and measures the merger on them. */
package mpj2prv.benchmarks;
