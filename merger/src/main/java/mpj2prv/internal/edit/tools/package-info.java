/** paramedir's cutter and filter: reads their XML, and maps it onto the one editor. */
package mpj2prv.internal.edit.tools;
