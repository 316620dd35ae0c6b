/**
 * The timeline. A {@code Frame} paints one range of an index into pixels; {@code Server} sends frames to the page, whose
 * scripts are this package's resources, and {@code Figure} and {@code SavedPage} write files.
 */
package mpj2prv.internal.timeline.view;
