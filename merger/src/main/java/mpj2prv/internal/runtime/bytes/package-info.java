/** Fast access to arrays of bytes, and the packed form in which ranks exchange values. */
package mpj2prv.internal.runtime.bytes;
