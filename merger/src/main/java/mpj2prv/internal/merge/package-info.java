/** Runs the stages in order, on one rank, and tells the user how it went. */
package mpj2prv.internal.merge;
