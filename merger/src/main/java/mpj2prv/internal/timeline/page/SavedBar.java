package mpj2prv.internal.timeline.page;

import mpj2prv.internal.timeline.draw.Legend;

/**
 * A bar of a saved page: a record, or the sum of one key's records over some neighbouring threads and some time.
 *
 * @param threads 0 for a record
 * @param filled the time of its records
 */
record SavedBar(int thread, int threads, long begin, long length, long filled, Legend.Entry entry) {}
