/**
 * The account of the time: each nanosecond of each thread in the focus is useful, or stands in exactly one entry of a ledger.
 * This package books what a task can tell by itself. The replay books the MPI calls that involve other tasks.
 */
package mpj2prv.internal.analysis.account;
