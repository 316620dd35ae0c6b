/** The only package that touches MPJ Express: starting ranks, and checked messages between them. */
package mpj2prv.internal.runtime.ranks;
