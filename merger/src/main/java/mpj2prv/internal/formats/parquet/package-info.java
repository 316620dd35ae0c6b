/**
 * Writes a trace as a folder of Parquet tables. A fold logs each thread's rows; then each worker takes some threads and
 * one table, and writes their rows in order of time to a file of its own. {@code docs/exports.md} gives the schema.
 */
package mpj2prv.internal.formats.parquet;
