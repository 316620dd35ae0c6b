/** Changes a stored trace: chooses a span of time, cuts and filters, and settles what a trace leaves ambiguous. */
package mpj2prv.internal.edit;
