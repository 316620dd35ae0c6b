/** Translated records in compact form: per task a few runs, each sorted by time, waiting to be merged. */
package mpj2prv.internal.runs;
