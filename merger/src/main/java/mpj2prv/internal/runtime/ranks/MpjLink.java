package mpj2prv.internal.runtime.ranks;

import java.util.function.BooleanSupplier;
import mpi.MPI;
import mpi.Request;
import mpi.Status;

/** A link over MPJ Express. MPJ keeps its rank in statics, so ranks in one JVM each load their own copy of this. */
public final class MpjLink implements Link {
    private static final int TAG = 1;

    /** {@code deviceArguments} are those that {@code MPI.Init} expects from MPJ's own starter. */
    public MpjLink(String[] deviceArguments) {
        MPI.Init(deviceArguments);
    }

    @Override
    public int rank() {
        return MPI.COMM_WORLD.Rank();
    }

    @Override
    public int size() {
        return MPI.COMM_WORLD.Size();
    }

    @Override
    public int swap(int peer, byte[] outgoing, int length, byte[] incoming, BooleanSupplier chore) {
        // The multicore device has no eager sends: two blocking sends would wait for each other.
        Request sending = MPI.COMM_WORLD.Isend(outgoing, 0, length, MPI.BYTE, peer, TAG);
        Request receiving = MPI.COMM_WORLD.Irecv(incoming, 0, incoming.length, MPI.BYTE, peer, TAG);
        Status arrived = receiving.Test();
        while (arrived == null) {
            arrived = chore.getAsBoolean() ? receiving.Test() : receiving.Wait();
        }
        sending.Wait();
        return arrived.Get_count(MPI.BYTE);
    }

    @Override
    public void close() {
        MPI.Finalize();
    }
}
