/** OpenMP, in both of Extrae's numberings. */
package mpj2prv.internal.merge.models.openmp;
