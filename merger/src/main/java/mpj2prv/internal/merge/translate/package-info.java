/** Reads a task's records in order and applies to each the rule that a programming model's table gives it. */
package mpj2prv.internal.merge.translate;
