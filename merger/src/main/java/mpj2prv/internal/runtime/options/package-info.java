/** The command line: what may be typed, and what it means. */
package mpj2prv.internal.runtime.options;
