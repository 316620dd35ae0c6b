/** Reads finished Paraver traces, whoever wrote them. Start at {@link mpj2prv.internal.paraver.Trace}. */
package mpj2prv.internal.paraver;
