/** Bounded storage: blocks that stay in memory while they fit and spill to disk, and tuples sorted on top of them. */
package mpj2prv.internal.runtime.store;
