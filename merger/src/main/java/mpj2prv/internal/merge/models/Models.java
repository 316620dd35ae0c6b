package mpj2prv.internal.merge.models;

import java.util.List;
import mpj2prv.internal.merge.models.gaspi.GaspiModel;
import mpj2prv.internal.merge.models.gpu.GpuModel;
import mpj2prv.internal.merge.models.jvm.JavaModel;
import mpj2prv.internal.merge.models.mpi.MpiModel;
import mpj2prv.internal.merge.models.openacc.OpenAccModel;
import mpj2prv.internal.merge.models.opencl.OpenClModel;
import mpj2prv.internal.merge.models.openmp.OpenMpModel;
import mpj2prv.internal.merge.models.openshmem.OpenShmemModel;
import mpj2prv.internal.merge.models.pthreads.PthreadsModel;
import mpj2prv.internal.merge.models.runtime.RuntimeModel;
import mpj2prv.internal.merge.translate.Catalog;
import mpj2prv.internal.runtime.threads.Workers;
import mpj2prv.internal.trace.Roles;

/** The programming models that Extrae traces. */
public final class Models {
    private static Catalog catalog;

    private Models() {}

    /** Has another core build the catalog while this one reads the command line and finds the input. */
    public static void prepare() {
        Workers.daemon("catalog", Models::catalog).start();
    }

    public static synchronized Catalog catalog() {
        catalog = catalog == null ? build() : catalog;
        return catalog;
    }

    public static Roles roles() {
        return catalog().roles();
    }

    /** MPI comes first, so that its types get the shortest lookups. */
    private static Catalog build() {
        return new Catalog(List.of(
                MpiModel.create(),
                RuntimeModel.create(),
                OpenMpModel.create(),
                PthreadsModel.create(),
                JavaModel.create(),
                GpuModel.cuda(),
                GpuModel.hip(),
                OpenClModel.create(),
                OpenAccModel.create(),
                OpenShmemModel.create(),
                GaspiModel.create()));
    }
}
