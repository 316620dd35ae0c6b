/** Timelines and tables as text: paramedir's files, and CSV. */
package mpj2prv.internal.cfg.text;
