/** The write stage: runs are cut into time windows, which the ranks sort, format and write into the one file. */
package mpj2prv.internal.write;
