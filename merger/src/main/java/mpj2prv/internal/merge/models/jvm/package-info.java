/** Java programs. */
package mpj2prv.internal.merge.models.jvm;
