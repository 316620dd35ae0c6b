/** Reads finished Paraver traces, whoever wrote them. Start at {@link mpj2prv.internal.formats.paraver.TraceFile}. */
package mpj2prv.internal.formats.paraver;
