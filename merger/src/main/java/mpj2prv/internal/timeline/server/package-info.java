/** Serves the page, and answers its questions from the index and from the ranks' reports. */
package mpj2prv.internal.timeline.server;
