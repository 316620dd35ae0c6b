/** Plumbing that every stage uses: failures, byte access, the thread pool and the tally of anomalies. */
package mpj2prv.internal.runtime.base;
