/** POSIX threads. */
package mpj2prv.internal.merge.models.pthreads;
