/** Changes made to the trace on its way out: cutting, filtering and repairing clocks. */
package mpj2prv.internal.merge.edit;
