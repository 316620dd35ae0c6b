/** Applies Paraver's configurations to a stored trace: {@code semantic} has the functions, {@code language} reads the files, {@code evaluate} runs them on the ranks, and {@code text} writes the results as paramedir does. */
package mpj2prv.internal.cfg;
