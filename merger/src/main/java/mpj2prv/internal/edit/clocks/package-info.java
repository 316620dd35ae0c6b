/** {@code -repair-clocks}: moves times so that no message arrives before it was sent. */
package mpj2prv.internal.edit.clocks;
