/**
 * Sums a trace up in one pass: efficiency, time per state and call, waiting and traffic. {@link
 * mpj2prv.internal.analysis.report.Analysis} computes; {@code ReportText} and {@code ReportJson} show.
 */
package mpj2prv.internal.analysis.report;
