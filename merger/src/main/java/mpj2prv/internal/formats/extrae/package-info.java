/** The files that the Extrae tracer writes, and which release wrote them. */
package mpj2prv.internal.formats.extrae;
