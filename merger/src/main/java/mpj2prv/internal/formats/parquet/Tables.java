package mpj2prv.internal.formats.parquet;

import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import mpj2prv.internal.runtime.store.Tuples;
import mpj2prv.internal.trace.Definitions;
import mpj2prv.internal.trace.Header;
import mpj2prv.internal.trace.Labels;
import mpj2prv.internal.trace.Role;
import mpj2prv.internal.trace.State;
import mpj2prv.internal.trace.calls.Call;
import mpj2prv.internal.trace.calls.NameTable;

/** The schema: each table's name and fields, and how a thread's tuples become its rows. */
final class Tables {
    /** {@code cursors} go through one thread each. */
    record Table(String name, List<Field> fields, Function<ThreadRows, Cursor> cursors) {}

    private static final Field TASK = Field.of("task", Field.Kind.INT);
    private static final Field THREAD = Field.of("thread", Field.Kind.INT);
    private static final Field BEGIN = whole("begin_ns");
    private static final Field END = whole("end_ns");

    private final Definitions definitions;
    private final Header header;
    private final Labels labels;
    private final long endTime;
    private final IntSet mpiTypes;

    Tables(Definitions definitions) {
        this.definitions = definitions;
        header = definitions.header();
        endTime = header.endTime();
        labels = definitions.labels();
        mpiTypes = new IntOpenHashSet(definitions.roles().typesOf(Role.MPI_CALL));
    }

    /** Those with most work first. */
    List<Table> all() {
        return List.of(calls(), states(), counters(), messages(), events(), threads());
    }

    private static Field whole(String name) {
        return Field.of(name, Field.Kind.LONG);
    }

    /** Each counter's name, as SQL takes it without quotes. */
    private List<Field> withCounters(Field... others) {
        List<Field> fields = new ArrayList<>(List.of(others));
        Set<String> taken = new HashSet<>();
        for (int type : definitions.roles().countersIn(labels)) {
            String name =
                    NameTable.counterName(labels, type).toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "_");
            boolean isFree = name.matches("[a-z]\\w*_\\w+")
                    && !name.matches("bytes_.*|call_site|is_root|.*_ns")
                    && taken.add(name);
            fields.add(whole(isFree ? name : "counter_" + name + "_" + Integer.toUnsignedString(type))
                    .orNull());
        }
        return fields;
    }

    private Table threads() {
        List<Field> fields = List.of(
                TASK,
                THREAD,
                Field.of("application", Field.Kind.INT),
                Field.text("name", (unused, thread) -> definitions.threadName((int) thread)),
                Field.text("node", (unused, node) -> definitions.nodeName((int) node))
                        .orNull());
        return new Table("threads", fields, rows -> new Cursor(() -> new long[1], rows.thread, header) {
            @Override
            void write(TableFile out) {
                int task = header.taskOf(rows.thread);
                begin(out)
                        .number(header.applicationOf(task) + 1L)
                        .text(0, rows.thread)
                        .textOrNull(0, header.nodes() == 0 ? Field.NULL : header.nodeOf(task));
                row = null;
            }
        });
    }

    /** Time that no state covers is idle, as in Paraver and the report. */
    private Table states() {
        List<Field> fields =
                List.of(TASK, THREAD, BEGIN, END, Field.text("name", (unused, state) -> labels.stateName((int) state)));
        return new Table("states", fields, rows -> new Cursor(rows.states.unsorted(), rows.thread, header) {
            private long covered;

            private long nextBegin() {
                return row == null ? endTime : row[ThreadRows.TIME];
            }

            @Override
            long time() {
                return covered < nextBegin() ? covered : super.time();
            }

            @Override
            void write(TableFile out) {
                if (covered < nextBegin()) {
                    begin(out).number(covered).number(nextBegin()).text(0, State.IDLE.number());
                    covered = nextBegin();
                    return;
                }
                long end = row[ThreadRows.TIME] + row[ThreadRows.LENGTH];
                begin(out).number(row[ThreadRows.TIME]).number(end).text(0, row[ThreadRows.STATE]);
                covered = end;
                advance();
            }
        });
    }

    private Table calls() {
        List<Field> fields = withCounters(
                TASK,
                THREAD,
                BEGIN,
                END,
                Field.text("name", NameTable.ofCalls(labels)),
                Field.text(
                        "kind",
                        (type, unused) ->
                                Call.kindOf(definitions.roles().of(type).role())),
                Field.text("family", (type, unused) -> NameTable.typeName(labels, type)),
                Field.of("depth", Field.Kind.INT),
                Field.text("caller", NameTable.ofCode(labels)).orNull(),
                Field.text("call_site", NameTable.ofCode(labels)).orNull(),
                whole("communicator").orNull(),
                Field.of("is_root", Field.Kind.BOOLEAN).orNull(),
                whole("bytes_sent").orNull(),
                whole("bytes_received").orNull());
        return new Table(
                "calls",
                fields,
                rows -> new CallCursor(rows, header, definitions.roles().callerType(0), mpiTypes::contains));
    }

    private Table counters() {
        return new Table(
                "counters",
                withCounters(TASK, THREAD, BEGIN, END),
                rows -> new Cursor(rows.readings.unsorted(), rows.thread, header) {
                    @Override
                    void write(TableFile out) {
                        begin(out)
                                .number(row[ThreadRows.TIME] - row[ThreadRows.LENGTH])
                                .number(row[ThreadRows.TIME]);
                        for (int column = ThreadRows.READ; column < row.length; column++) {
                            out.number(row[column]);
                        }
                        advance();
                    }
                });
    }

    private Table events() {
        List<Field> fields = List.of(
                TASK,
                THREAD,
                whole("time_ns"),
                whole("type"),
                Field.text("name", (type, unused) -> NameTable.typeName(labels, type)),
                Field.of("value", Field.Kind.UNSIGNED_LONG),
                Field.text(
                                "label",
                                (type, value) -> labels.valueLabel(type, value).orElseThrow())
                        .orNull());
        return new Table("events", fields, rows -> new Cursor(rows.events.unsorted(), rows.thread, header) {
            @Override
            void write(TableFile out) {
                int type = (int) row[ThreadRows.EVENT_TYPE];
                long value = row[ThreadRows.EVENT_VALUE];
                begin(out)
                        .number(row[ThreadRows.TIME])
                        .number(Integer.toUnsignedLong(type))
                        .text(type, 0)
                        .number(value);
                if (labels.valueLabel(type, value).isPresent()) {
                    out.text(type, value);
                } else {
                    out.number(Field.NULL);
                }
                advance();
            }
        });
    }

    /** As in the report, a line within one task is a message only if it leaves during an MPI call. */
    private Table messages() {
        List<Field> fields = List.of(
                Field.of("sender_task", Field.Kind.INT),
                Field.of("sender_thread", Field.Kind.INT),
                Field.of("receiver_task", Field.Kind.INT),
                Field.of("receiver_thread", Field.Kind.INT),
                whole("logical_send_ns"),
                whole("physical_send_ns"),
                whole("logical_receive_ns"),
                whole("physical_receive_ns"),
                whole("bytes"),
                whole("tag"),
                Field.text("kind", (unused, isMessage) -> isMessage == 1 ? "message" : "link"));
        return new Table("messages", fields, rows -> new Cursor(rows.sends.unsorted(), rows.thread, header) {
            private final Tuples calls = rows.calls.unsorted();
            private long[] call = calls.next();

            private boolean isInMpi(long time) {
                while (call != null
                        && (CallCursor.sendsUntil(call) <= time || !mpiTypes.contains((int) call[ThreadRows.TYPE]))) {
                    call = calls.next();
                }
                return call != null && call[ThreadRows.TIME] - call[ThreadRows.LENGTH] <= time;
            }

            @Override
            void write(TableFile out) {
                long sent = row[ThreadRows.TIME];
                int receiver = (int) row[ThreadRows.RECEIVER];
                int task = header.taskOf(receiver);
                begin(out)
                        .number(task + 1L)
                        .number(receiver - header.firstThreadOf(task) + 1L)
                        .number(sent);
                out.number(sent + row[ThreadRows.PHYSICAL_SEND])
                        .number(sent + row[ThreadRows.LOGICAL_RECEIVE])
                        .number(sent + row[ThreadRows.PHYSICAL_RECEIVE]);
                out.number(row[ThreadRows.BYTES])
                        .number(row[ThreadRows.TAG])
                        .text(0, task != header.taskOf(rows.thread) || isInMpi(sent) ? 1 : 0);
                advance();
            }
        });
    }
}
