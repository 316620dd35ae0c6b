/** Pairs sends with receives. Receives travel to the rank that read the sender, where the message belongs. */
package mpj2prv.internal.merge.match;
