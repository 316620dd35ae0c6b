/** What each record type means: one package per programming model, joined here. */
package mpj2prv.internal.merge.models;
