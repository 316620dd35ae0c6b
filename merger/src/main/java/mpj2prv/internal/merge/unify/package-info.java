/** The unify stage: rank 0 gathers what the ranks found, numbers it by content, and describes the trace. */
package mpj2prv.internal.merge.unify;
