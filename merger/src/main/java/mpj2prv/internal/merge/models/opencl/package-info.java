/** OpenCL. A command queue is an extra thread of its task. */
package mpj2prv.internal.merge.models.opencl;
