/** CUDA and HIP, which Extrae records alike. A stream of the device is an extra thread of its task. */
package mpj2prv.internal.merge.models.gpu;
