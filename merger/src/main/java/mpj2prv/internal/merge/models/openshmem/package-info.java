/** OpenSHMEM. */
package mpj2prv.internal.merge.models.openshmem;
