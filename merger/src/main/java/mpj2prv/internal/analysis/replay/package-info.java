/**
 * Who waited for whom. The ranks reduce each thread to a script of the calls that involve others. Rank 0 plays the
 * scripts against each other, which gives the waits with their causes, the run on an ideal network, and the critical path.
 */
package mpj2prv.internal.analysis.replay;
