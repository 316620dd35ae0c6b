/** JMH benchmarks of the loops that every record passes through. */
package mpj2prv.benchmarks.micro;
