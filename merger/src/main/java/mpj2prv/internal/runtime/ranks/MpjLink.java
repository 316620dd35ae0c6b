package mpj2prv.internal.runtime.ranks;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import mpi.MPI;
import mpi.Request;
import mpi.Status;

/** A link over MPJ Express. MPJ keeps its rank in statics, so ranks in one JVM each load their own copy of this. */
public final class MpjLink implements Link {
    private static final int TAG = 1;

    private final List<Request> sends = new ArrayList<>();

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
    public void send(int peer, byte[] frame, int length) {
        sends.add(MPI.COMM_WORLD.Isend(frame, 0, length, MPI.BYTE, peer, TAG));
    }

    @Override
    public int receive(int peer, byte[] frame, BooleanSupplier chore) {
        Request receiving = MPI.COMM_WORLD.Irecv(frame, 0, frame.length, MPI.BYTE, peer, TAG);
        Status arrived = receiving.Test();
        while (arrived == null) {
            arrived = chore.getAsBoolean() ? receiving.Test() : receiving.Wait();
        }
        return arrived.Get_count(MPI.BYTE);
    }

    @Override
    public void finishSends() {
        sends.forEach(Request::Wait);
        sends.clear();
    }

    @Override
    public void close() {
        MPI.Finalize();
    }
}
