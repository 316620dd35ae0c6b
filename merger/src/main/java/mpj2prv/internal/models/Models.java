package mpj2prv.internal.models;

import java.util.List;
import mpj2prv.internal.base.Workers;
import mpj2prv.internal.models.gaspi.GaspiModel;
import mpj2prv.internal.models.gpu.GpuModel;
import mpj2prv.internal.models.jvm.JavaModel;
import mpj2prv.internal.models.mpi.MpiModel;
import mpj2prv.internal.models.openacc.OpenAccModel;
import mpj2prv.internal.models.opencl.OpenClModel;
import mpj2prv.internal.models.openmp.OpenMpModel;
import mpj2prv.internal.models.openshmem.OpenShmemModel;
import mpj2prv.internal.models.pthreads.PthreadsModel;
import mpj2prv.internal.models.runtime.RuntimeModel;
import mpj2prv.internal.translate.Catalog;

/** The programming models that Extrae traces. */
public final class Models {
    private static Catalog catalog;

    private Models() {}

    /** Has another core build the catalog while this one plans. */
    public static void prepare() {
        Workers.daemon("catalog", Models::catalog).start();
    }

    public static synchronized Catalog catalog() {
        catalog = catalog == null ? build() : catalog;
        return catalog;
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
