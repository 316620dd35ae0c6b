/** The timeline's page, whose scripts are this package's resources, and the data that it shows. A saved page holds all its data. */
package mpj2prv.internal.timeline.page;
