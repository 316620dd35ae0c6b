/** What Linux and SLURM tell about the machine and its processes, and folders on disk. */
package mpj2prv.internal.runtime.os;
