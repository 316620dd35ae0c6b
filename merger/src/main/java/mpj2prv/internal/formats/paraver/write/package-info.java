/** The write stage: segments are cut into time windows, which the ranks sort, format and write into the one file. */
package mpj2prv.internal.formats.paraver.write;
