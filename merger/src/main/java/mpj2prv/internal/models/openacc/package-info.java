/** OpenACC. */
package mpj2prv.internal.models.openacc;
