/** Estimates how the tasks' clocks differ. The report allows for that, and the clock repair removes it from the trace. */
package mpj2prv.internal.trace.clocks;
