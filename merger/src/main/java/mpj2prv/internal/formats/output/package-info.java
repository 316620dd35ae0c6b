/** How a result of any format gets its name: built in a hidden folder, and renamed into place when it is whole. */
package mpj2prv.internal.formats.output;
