/** Paraver's semantic functions, each a row of a table, and the timelines that they make of records and of each other. */
package mpj2prv.internal.cfg.semantic;
