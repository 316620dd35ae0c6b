/** OpenSHMEM. */
package mpj2prv.internal.models.openshmem;
