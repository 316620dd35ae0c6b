/** All or nothing: the output's names, its hidden staging folder, and deleting the inputs afterwards. */
package mpj2prv.internal.publish;
