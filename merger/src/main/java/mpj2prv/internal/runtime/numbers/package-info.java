/** Exact sums, sorting, and numbers as users type and read them. */
package mpj2prv.internal.runtime.numbers;
