/** Stage 1: finds the run's files, numbers its objects, deals the tasks to the ranks and aligns the clocks. */
package mpj2prv.internal.merge.plan;
