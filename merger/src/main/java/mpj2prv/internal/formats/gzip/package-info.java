/** The form of gzip that mpj2prv writes, which any gzip reader takes, and which threads and ranks can share out. */
package mpj2prv.internal.formats.gzip;
