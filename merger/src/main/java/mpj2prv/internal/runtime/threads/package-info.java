/** A rank's pool of workers, its share of cores and memory, and its orderly end. */
package mpj2prv.internal.runtime.threads;
