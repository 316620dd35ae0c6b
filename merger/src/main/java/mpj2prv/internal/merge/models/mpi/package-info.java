/** MPI: calls, communicators, and the halves of messages. */
package mpj2prv.internal.merge.models.mpi;
