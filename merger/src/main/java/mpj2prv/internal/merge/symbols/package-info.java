/** Turns code and data addresses into functions, source lines and variables. */
package mpj2prv.internal.merge.symbols;
