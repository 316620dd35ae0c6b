/** What a command has on each of its ranks, whichever command it is. */
package mpj2prv.internal.runtime.job;
