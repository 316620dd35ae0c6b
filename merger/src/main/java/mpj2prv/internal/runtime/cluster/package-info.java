/** Forms a job from ranks however they were started, and ends all of them when one fails. */
package mpj2prv.internal.runtime.cluster;
