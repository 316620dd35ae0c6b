/** Evaluates configurations on the ranks. The trace is read once for all of them. */
package mpj2prv.internal.cfg.evaluate;
