/** What the user is told: failures, warnings, progress, and the limits past which an input is refused. */
package mpj2prv.internal.runtime.diagnostics;
