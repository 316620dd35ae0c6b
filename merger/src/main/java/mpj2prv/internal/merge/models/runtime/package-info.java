/** What the tracer records of any program: its life cycle, user events, samples, memory and system calls. */
package mpj2prv.internal.merge.models.runtime;
