/** POSIX threads. */
package mpj2prv.internal.models.pthreads;
