/** Reading text files line by line, and writing JSON. */
package mpj2prv.internal.runtime.text;
