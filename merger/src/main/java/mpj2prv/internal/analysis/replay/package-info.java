/**
 * Who waited for whom. The ranks reduce each thread to a script of the calls that involve others, and cut the scripts into sections.
 * Playing a section's scripts against each other gives the waits with their causes, the run on an ideal network, and the critical path.
 */
package mpj2prv.internal.analysis.replay;
