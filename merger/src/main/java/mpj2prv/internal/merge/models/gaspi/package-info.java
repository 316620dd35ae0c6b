/** GASPI. */
package mpj2prv.internal.merge.models.gaspi;
