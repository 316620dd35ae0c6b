/** OpenACC. */
package mpj2prv.internal.merge.models.openacc;
