/** Java programs. */
package mpj2prv.internal.models.jvm;
