/** Opens any input as a stored trace, and writes the main command's result from it. */
package mpj2prv.internal.engine;
