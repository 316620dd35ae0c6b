/** What a configuration file says: its windows and its table. */
package mpj2prv.internal.cfg.language;
