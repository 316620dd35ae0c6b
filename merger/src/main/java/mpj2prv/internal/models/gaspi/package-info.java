/** GASPI. */
package mpj2prv.internal.models.gaspi;
