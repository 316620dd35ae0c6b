/** The options of a merge, and those that say where a run's files are. */
package mpj2prv.internal.merge.options;
