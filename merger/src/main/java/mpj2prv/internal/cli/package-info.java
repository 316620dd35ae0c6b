/** The commands: each parses its words and calls the package that does the work. */
package mpj2prv.internal.cli;
