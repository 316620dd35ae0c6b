package mpj2prv.internal.merge.models.mpi;

import static mpj2prv.internal.merge.models.mpi.CallRules.ACCESS;
import static mpj2prv.internal.merge.models.mpi.CallRules.FILE_ACCESS;
import static mpj2prv.internal.merge.models.mpi.CallRules.INIT;
import static mpj2prv.internal.merge.models.mpi.CallRules.TARGET;
import static mpj2prv.internal.merge.models.mpi.CallRules.WINDOW;
import static mpj2prv.internal.merge.models.mpi.Collectives.BARRIER;
import static mpj2prv.internal.merge.models.mpi.Collectives.BROADCAST;
import static mpj2prv.internal.merge.models.mpi.Collectives.EXCHANGE;
import static mpj2prv.internal.merge.models.mpi.Collectives.REDUCE;
import static mpj2prv.internal.merge.models.mpi.Collectives.ROOTED;
import static mpj2prv.internal.merge.models.mpi.Collectives.SYMMETRIC;
import static mpj2prv.internal.merge.models.mpi.MessageRules.POSTED_RECEIVE;
import static mpj2prv.internal.merge.models.mpi.MessageRules.RECEIVE;
import static mpj2prv.internal.merge.models.mpi.MessageRules.SEND;
import static mpj2prv.internal.merge.models.mpi.MessageRules.SEND_RECEIVE;
import static mpj2prv.internal.merge.translate.Rules.CALL;

import mpj2prv.internal.formats.extrae.RecordTypes;
import mpj2prv.internal.formats.extrae.Releases;
import mpj2prv.internal.merge.translate.EventType;
import mpj2prv.internal.merge.translate.Model;
import mpj2prv.internal.merge.translate.Rule;
import mpj2prv.internal.merge.translate.Rules;
import mpj2prv.internal.trace.CallKind;
import mpj2prv.internal.trace.EventShape;
import mpj2prv.internal.trace.Role;
import mpj2prv.internal.trace.State;
import mpj2prv.internal.trace.Trait;

/** The table of MPI. */
public final class MpiModel {
    static final int COLLECTIVES = 50_000_002;

    private MpiModel() {}

    public static Model create() {
        Model model = new Model("MPI");
        addPointToPoint(model, family(model, 50_000_001, "MPI Point-to-point"));
        addCollectives(model, family(model, COLLECTIVES, "MPI Collective Comm"));
        addOthers(model, family(model, 50_000_003, "MPI Other"));
        addOneSided(model, family(model, 50_000_004, "MPI One-sided"));
        addFiles(model, family(model, 50_000_005, "MPI I/O"));
        addSoftwareCounters(model);
        model.row(50_000_040, MessageRules.COMPLETION);
        model.row(50_000_091, MessageRules.CANCELLATION);
        model.row(50_000_070, MessageRules.PERSISTENT_START);
        model.row(DefinitionReader.MEMBER, Communicators.DEFINITION).withoutCounters();
        model.row(RecordTypes.COMMUNICATOR, Communicators.DEFINITION).withoutCounters();
        Collectives.declareTypes(model);
        CallRules.declareTypes(model);
        return model;
    }

    private static EventType family(Model model, int number, String title) {
        return model.type(number, title)
                .role(Role.MPI_CALL)
                .calls("Outside MPI")
                .shape(EventShape.LEVEL)
                .colour(9);
    }

    private static void addPointToPoint(Model model, EventType type) {
        model.call(50_000_002, SEND, State.BLOCKING_SEND, type, 33, "MPI_Bsend");
        model.call(50_000_003, SEND, State.BLOCKING_SEND, type, 34, "MPI_Ssend").of(CallKind.BLOCKING_SEND);
        model.call(50_000_017, SEND_RECEIVE, State.SEND_RECEIVE, type, 41, "MPI_Sendrecv")
                .of(CallKind.SEND_RECEIVE);
        model.call(50_000_018, SEND, State.BLOCKING_SEND, type, 1, "MPI_Send").of(CallKind.BLOCKING_SEND);
        model.call(50_000_019, RECEIVE, State.WAITING_MESSAGE, type, 2, "MPI_Recv")
                .of(CallKind.RECEIVE);
        model.call(50_000_020, SEND, State.IMMEDIATE_SEND, type, 36, "MPI_Ibsend");
        model.call(50_000_021, SEND, State.IMMEDIATE_SEND, type, 37, "MPI_Issend")
                .of(CallKind.IMMEDIATE_SYNCHRONOUS_SEND);
        model.call(50_000_022, SEND, State.IMMEDIATE_SEND, type, 3, "MPI_Isend").of(CallKind.IMMEDIATE_SEND);
        model.call(50_000_023, POSTED_RECEIVE, State.IMMEDIATE_RECEIVE, type, 4, "MPI_Irecv");
        model.call(50_000_027, CALL, State.WAIT, type, 5, "MPI_Wait").of(CallKind.WAIT);
        model.call(50_000_030, CALL, State.OTHERS, type, 40, "MPI_Cancel");
        model.call(50_000_031, SEND, State.BLOCKING_SEND, type, 35, "MPI_Rsend").of(CallKind.BLOCKING_SEND);
        model.call(50_000_032, SEND, State.IMMEDIATE_SEND, type, 38, "MPI_Irsend")
                .of(CallKind.IMMEDIATE_SEND);
        model.call(50_000_039, CALL, State.WAIT, type, 6, "MPI_Waitall").of(CallKind.WAIT_MANY);
        model.call(50_000_065, CALL, State.PROBE, type, 61, "MPI_Probe").of(CallKind.PROBE);
        model.call(50_000_066, CALL, State.PROBE, type, 62, "MPI_Iprobe").of(CallKind.POLLING_PROBE);
        model.call(50_000_068, CALL, State.WAIT, type, 59, "MPI_Waitany").of(CallKind.WAIT_MANY);
        model.call(50_000_069, CALL, State.WAIT, type, 60, "MPI_Waitsome").of(CallKind.WAIT_MANY);
        model.call(50_000_074, CALL, State.IMMEDIATE_RECEIVE, type, 116, "MPI_Recv_init")
                .of(CallKind.LOCAL);
        model.call(50_000_075, CALL, State.IMMEDIATE_SEND, type, 117, "MPI_Send_init")
                .of(CallKind.LOCAL);
        model.call(50_000_076, CALL, State.IMMEDIATE_SEND, type, 112, "MPI_Bsend_init")
                .of(CallKind.LOCAL);
        model.call(50_000_077, CALL, State.IMMEDIATE_SEND, type, 121, "MPI_Rsend_init")
                .of(CallKind.LOCAL);
        model.call(50_000_078, CALL, State.IMMEDIATE_SEND, type, 122, "MPI_Ssend_init")
                .of(CallKind.LOCAL);
        model.call(50_000_081, SEND_RECEIVE, State.SEND_RECEIVE, type, 42, "MPI_Sendrecv_replace")
                .of(CallKind.SEND_RECEIVE);
        model.call(50_000_087, MessageRules.MATCHED_PROBE, State.PROBE, type, 190, "MPI_Mprobe")
                .of(CallKind.PROBE);
        model.call(50_000_088, MessageRules.MATCHED_PROBE, State.PROBE, type, 191, "MPI_Improbe")
                .of(CallKind.POLLING_PROBE);
        model.call(50_000_089, MessageRules.MATCHED_RECEIVE, State.WAITING_MESSAGE, type, 192, "MPI_Mrecv")
                .of(CallKind.RECEIVE);
        model.call(50_000_090, MessageRules.POSTED_MATCHED_RECEIVE, State.IMMEDIATE_RECEIVE, type, 193, "MPI_Imrecv");
    }

    private static void addCollectives(Model model, EventType type) {
        model.call(50_000_004, BARRIER, State.COLLECTIVE, type, 8, "MPI_Barrier")
                .of(CallKind.BARRIER);
        model.call(50_000_005, BROADCAST, State.COLLECTIVE, type, 7, "MPI_Bcast")
                .of(CallKind.FROM_ROOT);
        model.call(50_000_033, EXCHANGE, State.COLLECTIVE, type, 11, "MPI_Alltoall")
                .of(CallKind.EXCHANGE);
        model.call(50_000_034, EXCHANGE, State.COLLECTIVE, type, 12, "MPI_Alltoallv")
                .of(CallKind.UNEVEN_EXCHANGE);
        model.call(50_000_035, SYMMETRIC, State.COLLECTIVE, type, 10, "MPI_Allreduce")
                .of(CallKind.EXCHANGE);
        model.call(50_000_038, REDUCE, State.COLLECTIVE, type, 9, "MPI_Reduce").of(CallKind.REDUCTION);
        model.call(50_000_041, ROOTED, State.COLLECTIVE, type, 13, "MPI_Gather").of(CallKind.GATHERING);
        model.call(50_000_042, ROOTED, State.COLLECTIVE, type, 14, "MPI_Gatherv")
                .of(CallKind.GATHERING);
        model.call(50_000_043, ROOTED, State.COLLECTIVE, type, 15, "MPI_Scatter")
                .of(CallKind.FROM_ROOT);
        model.call(50_000_044, ROOTED, State.COLLECTIVE, type, 16, "MPI_Scatterv")
                .of(CallKind.FROM_ROOT);
        model.call(50_000_052, EXCHANGE, State.COLLECTIVE, type, 17, "MPI_Allgather")
                .of(CallKind.EXCHANGE);
        model.call(50_000_053, EXCHANGE, State.COLLECTIVE, type, 18, "MPI_Allgatherv")
                .of(CallKind.UNEVEN_EXCHANGE);
        model.call(50_000_062, EXCHANGE, State.COLLECTIVE, type, 80, "MPI_Reduce_scatter")
                .of(CallKind.UNEVEN_EXCHANGE);
        model.call(50_000_063, SYMMETRIC, State.COLLECTIVE, type, 30, "MPI_Scan")
                .of(CallKind.OTHER_COLLECTIVE);
        model.call(50_000_064, SYMMETRIC, State.COLLECTIVE, type, 214, "MPI_Exscan")
                .of(CallKind.OTHER_COLLECTIVE);
        model.call(50_000_210, REDUCE, State.COLLECTIVE, type, 154, "MPI_Ireduce")
                .of(CallKind.IMMEDIATE_COLLECTIVE);
        model.call(50_000_211, SYMMETRIC, State.COLLECTIVE, type, 155, "MPI_Iallreduce")
                .of(CallKind.IMMEDIATE_COLLECTIVE);
        model.call(50_000_212, BARRIER, State.COLLECTIVE, type, 156, "MPI_Ibarrier")
                .of(CallKind.IMMEDIATE_COLLECTIVE);
        model.call(50_000_213, BROADCAST, State.COLLECTIVE, type, 157, "MPI_Ibcast")
                .of(CallKind.IMMEDIATE_COLLECTIVE);
        model.call(50_000_214, EXCHANGE, State.COLLECTIVE, type, 158, "MPI_Ialltoall")
                .of(CallKind.IMMEDIATE_COLLECTIVE);
        model.call(50_000_215, EXCHANGE, State.COLLECTIVE, type, 159, "MPI_Ialltoallv")
                .of(CallKind.IMMEDIATE_COLLECTIVE);
        model.call(50_000_216, EXCHANGE, State.COLLECTIVE, type, 160, "MPI_Iallgather")
                .of(CallKind.IMMEDIATE_COLLECTIVE);
        model.call(50_000_217, EXCHANGE, State.COLLECTIVE, type, 161, "MPI_Iallgatherv")
                .of(CallKind.IMMEDIATE_COLLECTIVE);
        model.call(50_000_218, ROOTED, State.COLLECTIVE, type, 162, "MPI_Igather")
                .of(CallKind.IMMEDIATE_COLLECTIVE);
        model.call(50_000_219, ROOTED, State.COLLECTIVE, type, 163, "MPI_Igatherv")
                .of(CallKind.IMMEDIATE_COLLECTIVE);
        model.call(50_000_220, ROOTED, State.COLLECTIVE, type, 164, "MPI_Iscatter")
                .of(CallKind.IMMEDIATE_COLLECTIVE);
        model.call(50_000_221, ROOTED, State.COLLECTIVE, type, 165, "MPI_Iscatterv")
                .of(CallKind.IMMEDIATE_COLLECTIVE);
        model.call(50_000_222, EXCHANGE, State.COLLECTIVE, type, 166, "MPI_Ireduce_scatter")
                .of(CallKind.IMMEDIATE_COLLECTIVE);
        model.call(50_000_223, SYMMETRIC, State.COLLECTIVE, type, 167, "MPI_Iscan")
                .of(CallKind.IMMEDIATE_COLLECTIVE);
        model.call(50_000_224, EXCHANGE, State.COLLECTIVE, type, 168, "MPI_Reduce_scatter_block")
                .of(CallKind.UNEVEN_EXCHANGE);
        model.call(50_000_225, EXCHANGE, State.COLLECTIVE, type, 169, "MPI_Ireduce_scatter_block")
                .of(CallKind.IMMEDIATE_COLLECTIVE);
        model.call(50_000_226, EXCHANGE, State.COLLECTIVE, type, 170, "MPI_Alltoallw")
                .of(CallKind.UNEVEN_EXCHANGE);
        model.call(50_000_227, EXCHANGE, State.COLLECTIVE, type, 171, "MPI_Ialltoallw")
                .of(CallKind.IMMEDIATE_COLLECTIVE);
        model.call(50_000_233, EXCHANGE, State.COLLECTIVE, type, 174, "MPI_Neighbor_allgather")
                .of(CallKind.OTHER_COLLECTIVE);
        model.call(50_000_234, EXCHANGE, State.COLLECTIVE, type, 175, "MPI_Ineighbor_allgather")
                .of(CallKind.IMMEDIATE_COLLECTIVE);
        model.call(50_000_235, EXCHANGE, State.COLLECTIVE, type, 176, "MPI_Neighbor_allgatherv")
                .of(CallKind.OTHER_COLLECTIVE);
        model.call(50_000_236, EXCHANGE, State.COLLECTIVE, type, 177, "MPI_Ineighbor_allgatherv")
                .of(CallKind.IMMEDIATE_COLLECTIVE);
        model.call(50_000_237, EXCHANGE, State.COLLECTIVE, type, 178, "MPI_Neighbor_alltoall")
                .of(CallKind.OTHER_COLLECTIVE);
        model.call(50_000_238, EXCHANGE, State.COLLECTIVE, type, 179, "MPI_Ineighbor_alltoall")
                .of(CallKind.IMMEDIATE_COLLECTIVE);
        model.call(50_000_239, EXCHANGE, State.COLLECTIVE, type, 180, "MPI_Neighbor_alltoallv")
                .of(CallKind.OTHER_COLLECTIVE);
        model.call(50_000_240, EXCHANGE, State.COLLECTIVE, type, 181, "MPI_Ineighbor_alltoallv")
                .of(CallKind.IMMEDIATE_COLLECTIVE);
        model.call(50_000_241, EXCHANGE, State.COLLECTIVE, type, 182, "MPI_Neighbor_alltoallw")
                .of(CallKind.OTHER_COLLECTIVE);
        model.call(50_000_242, EXCHANGE, State.COLLECTIVE, type, 183, "MPI_Ineighbor_alltoallw")
                .of(CallKind.IMMEDIATE_COLLECTIVE);
        model.call(50_000_250, SYMMETRIC, State.COLLECTIVE, type, 215, "MPI_Iexscan")
                .of(CallKind.IMMEDIATE_COLLECTIVE);
    }

    private static void addOthers(Model model, EventType type) {
        model.call(50_000_001, INIT, State.OTHERS, type, 31, "MPI_Init").of(CallKind.INIT);
        model.call(50_000_026, CALL, State.WAIT, type, 39, "MPI_Test").of(CallKind.POLL);
        model.call(50_000_045, CALL, State.OTHERS, type, 32, "MPI_Finalize").of(CallKind.FINALIZE);
        model.call(50_000_046, CALL, State.OTHERS, type, 19, "MPI_Comm_rank").of(CallKind.LOCAL);
        model.call(50_000_047, CALL, State.OTHERS, type, 20, "MPI_Comm_size").of(CallKind.LOCAL);
        model.call(50_000_048, CALL, State.OTHERS, type, 21, "MPI_Comm_create").of(CallKind.UNNAMED_COLLECTIVE);
        model.call(50_000_049, CALL, State.OTHERS, type, 22, "MPI_Comm_dup").of(CallKind.UNNAMED_COLLECTIVE);
        model.call(50_000_050, CALL, State.OTHERS, type, 23, "MPI_Comm_split").of(CallKind.UNNAMED_COLLECTIVE);
        model.call(50_000_054, CALL, State.OTHERS, type, 151, "MPI_Comm_spawn").of(CallKind.LOCAL);
        model.call(50_000_055, CALL, State.OTHERS, type, 152, "MPI_Comm_spawn_multiple")
                .of(CallKind.LOCAL);
        model.call(50_000_056, CALL, State.OTHERS, type, 194, "MPI_Comm_split_type")
                .of(CallKind.UNNAMED_COLLECTIVE);
        model.call(50_000_057, CALL, State.OTHERS, type, 211, "MPI_Comm_dup_with_info")
                .of(CallKind.UNNAMED_COLLECTIVE);
        model.call(50_000_058, CALL, State.OTHERS, type, 43, "MPI_Cart_create").of(CallKind.UNNAMED_COLLECTIVE);
        model.call(50_000_059, CALL, State.OTHERS, type, 49, "MPI_Cart_sub").of(CallKind.UNNAMED_COLLECTIVE);
        model.call(50_000_067, CALL, State.OTHERS, type, 25, "MPI_Comm_free").of(CallKind.LOCAL);
        model.call(50_000_071, CALL, State.OTHERS, type, 123, "MPI_Start").of(CallKind.START);
        model.call(50_000_072, CALL, State.OTHERS, type, 124, "MPI_Startall").of(CallKind.START);
        model.call(50_000_073, CALL, State.WAIT, type, 115, "MPI_Request_free").of(CallKind.LOCAL);
        model.call(50_000_079, CALL, State.OTHERS, type, 153, "MPI_Request_get_status")
                .of(CallKind.POLL);
        model.call(50_000_080, CALL, State.OTHERS, type, 213, "MPI_Comm_create_group")
                .of(CallKind.UNNAMED_COLLECTIVE)
                .during(Releases.since("4.0.0"));
        model.call(50_000_082, CALL, State.WAIT, type, 125, "MPI_Testall").of(CallKind.POLL);
        model.call(50_000_083, CALL, State.WAIT, type, 126, "MPI_Testany").of(CallKind.POLL);
        model.call(50_000_084, CALL, State.WAIT, type, 128, "MPI_Testsome").of(CallKind.POLL);
        model.call(50_000_085, CALL, State.OTHERS, type, 96, "MPI_Intercomm_create")
                .of(CallKind.UNNAMED_COLLECTIVE);
        model.call(50_000_086, CALL, State.OTHERS, type, 97, "MPI_Intercomm_merge")
                .of(CallKind.UNNAMED_COLLECTIVE);
        model.call(50_000_231, CALL, State.OTHERS, type, 54, "MPI_Graph_create").of(CallKind.UNNAMED_COLLECTIVE);
        model.call(50_000_232, CALL, State.OTHERS, type, 173, "MPI_Dist_graph_create")
                .of(CallKind.UNNAMED_COLLECTIVE);
        model.call(50_000_249, CALL, State.OTHERS, type, 212, "MPI_Dist_graph_create_adjacent")
                .of(CallKind.UNNAMED_COLLECTIVE);
    }

    private static void addOneSided(Model model, EventType type) {
        model.call(50_000_200, ACCESS, State.MEMORY_TRANSFER, type, 66, "MPI_Get");
        model.call(50_000_201, ACCESS, State.MEMORY_TRANSFER, type, 65, "MPI_Put");
        model.call(50_000_202, WINDOW, State.OTHERS, type, 63, "MPI_Win_create").of(CallKind.UNNAMED_COLLECTIVE);
        model.call(50_000_203, WINDOW, State.MEMORY_TRANSFER, type, 68, "MPI_Win_fence")
                .of(CallKind.UNNAMED_COLLECTIVE);
        model.call(50_000_204, WINDOW, State.OTHERS, type, 69, "MPI_Win_start").of(CallKind.WINDOW_START);
        model.call(50_000_205, WINDOW, State.OTHERS, type, 64, "MPI_Win_free").of(CallKind.UNNAMED_COLLECTIVE);
        model.call(50_000_206, WINDOW, State.OTHERS, type, 71, "MPI_Win_post").of(CallKind.WINDOW_POST);
        model.call(50_000_207, WINDOW, State.OTHERS, type, 70, "MPI_Win_complete")
                .of(CallKind.WINDOW_COMPLETE);
        model.call(50_000_208, WINDOW, State.WAIT, type, 72, "MPI_Win_wait").of(CallKind.WINDOW_WAIT);
        model.call(50_000_228, TARGET, State.OTHERS, type, 74, "MPI_Win_lock").of(CallKind.WINDOW_LOCK);
        model.call(50_000_229, TARGET, State.OTHERS, type, 75, "MPI_Win_unlock").of(CallKind.WINDOW_UNLOCK);
        model.call(50_000_230, ACCESS, State.MEMORY_TRANSFER, type, 172, "MPI_Get_accumulate");
        model.call(50_000_243, ACCESS, State.MEMORY_TRANSFER, type, 184, "MPI_Fetch_and_op");
        model.call(50_000_244, ACCESS, State.MEMORY_TRANSFER, type, 185, "MPI_Compare_and_swap");
        model.call(50_000_245, TARGET, State.OTHERS, type, 186, "MPI_Win_flush").of(CallKind.WINDOW_LOCK);
        model.call(50_000_246, WINDOW, State.OTHERS, type, 187, "MPI_Win_flush_all")
                .of(CallKind.WINDOW_LOCK);
        model.call(50_000_247, TARGET, State.OTHERS, type, 188, "MPI_Win_flush_local")
                .of(CallKind.WINDOW_LOCK);
        model.call(50_000_248, WINDOW, State.OTHERS, type, 189, "MPI_Win_flush_local_all")
                .of(CallKind.WINDOW_LOCK);
    }

    private static void addFiles(Model model, EventType type) {
        model.call(50_000_100, CALL, State.IO, type, 141, "MPI_File_open").of(CallKind.FILE_COLLECTIVE);
        model.call(50_000_101, CALL, State.IO, type, 142, "MPI_File_close").of(CallKind.FILE_COLLECTIVE);
        model.call(50_000_102, FILE_ACCESS, State.IO, type, 143, "MPI_File_read")
                .of(CallKind.FILE);
        model.call(50_000_103, FILE_ACCESS, State.IO, type, 144, "MPI_File_read_all")
                .of(CallKind.FILE_COLLECTIVE);
        model.call(50_000_104, FILE_ACCESS, State.IO, type, 145, "MPI_File_write")
                .of(CallKind.FILE);
        model.call(50_000_105, FILE_ACCESS, State.IO, type, 146, "MPI_File_write_all")
                .of(CallKind.FILE_COLLECTIVE);
        model.call(50_000_106, FILE_ACCESS, State.IO, type, 147, "MPI_File_read_at")
                .of(CallKind.FILE);
        model.call(50_000_107, FILE_ACCESS, State.IO, type, 148, "MPI_File_read_at_all")
                .of(CallKind.FILE_COLLECTIVE);
        model.call(50_000_108, FILE_ACCESS, State.IO, type, 149, "MPI_File_write_at")
                .of(CallKind.FILE);
        model.call(50_000_109, FILE_ACCESS, State.IO, type, 150, "MPI_File_write_at_all")
                .of(CallKind.FILE_COLLECTIVE);
        model.call(50_000_111, FILE_ACCESS, State.IO, type, 195, "MPI_File_write_all_begin")
                .of(CallKind.FILE_COLLECTIVE);
        model.call(50_000_112, FILE_ACCESS, State.IO, type, 196, "MPI_File_write_all_end")
                .of(CallKind.FILE_COLLECTIVE);
        model.call(50_000_113, FILE_ACCESS, State.IO, type, 197, "MPI_File_read_all_begin")
                .of(CallKind.FILE_COLLECTIVE);
        model.call(50_000_114, FILE_ACCESS, State.IO, type, 198, "MPI_File_read_all_end")
                .of(CallKind.FILE_COLLECTIVE);
        model.call(50_000_115, FILE_ACCESS, State.IO, type, 199, "MPI_File_write_at_all_begin")
                .of(CallKind.FILE_COLLECTIVE);
        model.call(50_000_116, FILE_ACCESS, State.IO, type, 200, "MPI_File_write_at_all_end")
                .of(CallKind.FILE_COLLECTIVE);
        model.call(50_000_117, FILE_ACCESS, State.IO, type, 201, "MPI_File_read_at_all_begin")
                .of(CallKind.FILE_COLLECTIVE);
        model.call(50_000_118, FILE_ACCESS, State.IO, type, 202, "MPI_File_read_at_all_end")
                .of(CallKind.FILE_COLLECTIVE);
        model.call(50_000_119, FILE_ACCESS, State.IO, type, 203, "MPI_File_read_ordered")
                .of(CallKind.FILE_COLLECTIVE);
        model.call(50_000_120, FILE_ACCESS, State.IO, type, 204, "MPI_File_read_ordered_begin")
                .of(CallKind.FILE_COLLECTIVE);
        model.call(50_000_121, FILE_ACCESS, State.IO, type, 205, "MPI_File_read_ordered_end")
                .of(CallKind.FILE_COLLECTIVE);
        model.call(50_000_122, FILE_ACCESS, State.IO, type, 206, "MPI_File_read_shared")
                .of(CallKind.FILE);
        model.call(50_000_123, FILE_ACCESS, State.IO, type, 207, "MPI_File_write_ordered")
                .of(CallKind.FILE_COLLECTIVE);
        model.call(50_000_124, FILE_ACCESS, State.IO, type, 208, "MPI_File_write_ordered_begin")
                .of(CallKind.FILE_COLLECTIVE);
        model.call(50_000_125, FILE_ACCESS, State.IO, type, 209, "MPI_File_write_ordered_end")
                .of(CallKind.FILE_COLLECTIVE);
        model.call(50_000_126, FILE_ACCESS, State.IO, type, 210, "MPI_File_write_shared")
                .of(CallKind.FILE);
    }

    private static void addSoftwareCounters(Model model) {
        Rule count = Rules.CHECKED_VALUE;
        model.row(count, model.type(50_000_300, "MPI_Iprobe misses").trait(Trait.FAILED_POLLS));
        model.row(count, model.type(50_000_301, "Elapsed time in MPI_Iprobe").trait(Trait.TIME_IN_FAILED_POLLS));
        model.row(count, model.type(50_000_302, "MPI_Request_get_status counter"));
        model.row(count, model.type(50_000_303, "Elapsed time in MPI_Request_get_status"));
        EventType testMisses = model.type(50_000_304, "MPI_Test misses").trait(Trait.FAILED_POLLS);
        EventType testTime = model.type(50_000_305, "Elapsed time in MPI_Test").trait(Trait.TIME_IN_FAILED_POLLS);
        model.row(count, testMisses).during(Releases.since("3.7.0"));
        model.row(count, testTime);
        model.row(count, model.type(50_000_306, "MPI_Improbe misses").trait(Trait.FAILED_POLLS));
        model.row(count, model.type(50_000_307, "Elapsed time in MPI_Improbe").trait(Trait.TIME_IN_FAILED_POLLS));

        // Extrae 3.x cannot have written today's 50000080, so meeting it there dates the run.
        model.row(50_000_080, count).as(testMisses).during(Releases.before("4.0.0"));
        model.row(50_000_304, count)
                .as(testTime)
                .during(Releases.before("3.7.0"))
                .alongside(50_000_080);
    }
}
